"""The playground, and `carom.debug.draw` on a real canvas."""

import ast
import re

import pytest

import carom

KINDS = ["Point", "Segment", "Circle", "AABB", "OBB", "Capsule", "Sector", "Polygon", "Polyline", "Compound"]


def checked_answers(tab):
    """Runs the playground's lines here, as a reader would, and compares each answer shown."""
    tab.until(bool, lambda: tab.js("!$('#playground').ariaBusy"))
    source, names, answers = tab.text("#source"), {}, {}
    exec(source, names)
    for question, shown in (line.split("#") for line in tab.text("#answers").splitlines()):
        value = answers[question.strip()] = eval(question, names)
        assert ast.literal_eval(shown.replace("Vec2", "").strip()) == pytest.approx(value, abs=0.001)
    return answers, names


def drag(tab, start, end):
    tab.scroll_to("#board")
    start, end = (tab.place("#board", x / 640, y / 440) for x, y in (start, end))
    tab.mouse(start, "down", end, "up")
    tab.frames(2)
    return checked_answers(tab)


def test_dragging_moves_turns_and_aims(tab):
    answers, names = drag(tab, (5, 5), (50, 50))
    assert not answers["a.overlaps(b)"]
    assert 0 < answers["hit.fraction"] < 1
    tab.photograph("playground-sweep")

    start = names["a"].center
    answers, _ = drag(tab, start + (450, -30), (60, 40))
    assert answers["hit"] is None

    answers, names = drag(tab, start + carom.Vec2(112, 0).rotated(-0.873), start + (0, 100))
    assert names["a"].start.x == pytest.approx(names["a"].end.x, abs=2)

    answers, names = drag(tab, start, (500, 200))
    assert names["a"].center == pytest.approx((500, 200), abs=2)
    assert answers["contact.depth"] > 0
    tab.photograph("playground-overlap")

    tab.press("left")
    tab.frames(2)
    assert checked_answers(tab)[1]["a"].center == pytest.approx(names["a"].center - (5, 0))


def test_a_lasso_holds_and_cuts(tab):
    tab.scroll_to("#board")
    start, *rest = (tab.place("#board", x / 640, y / 440) for x, y in [(5, 5), (625, 15), (625, 425), (15, 425)])
    tab.mouse(start, "down", *rest, "up")
    tab.frames(2)
    answers, _ = checked_answers(tab)
    assert answers["lasso.contains(b)"] and answers["cut"] is None
    answers, _ = drag(tab, (5, 5), (6, 6))
    assert "cut" not in answers


def sweep(tab):
    checked_answers(tab)
    return carom.Vec2(*ast.literal_eval(re.search(r"a\.sweep\((.*), b\)", tab.text("#source"))[1]))


def arrange(tab, kind_a, place_a, kind_b, place_b):
    tab.scroll_to("#board")
    for name, (x, y) in {"a": place_a, "b": place_b}.items():
        tab.python(
            f"setattr(__import__('playground').board.pieces['{name}'], 'position', __import__('carom').Vec2({x}, {y}))"
        )
    tab.select("kind_a", kind_a)
    tab.select("kind_b", kind_b)
    return checked_answers(tab)[1]


def test_keys_aim_the_sweep_and_its_handle_stays_on_the_arrows_tip(tab):
    names = arrange(tab, "Circle", (150, 220), "Circle", (400, 100))
    drag(tab, names["a"].center + sweep(tab), (500, 300))
    before = sweep(tab)
    tab.press("w")
    tab.press("d")
    assert sweep(tab) == before + (10, -10)

    _, names = drag(tab, names["a"].center, (450, 220))  # the whole sweep would now end far off the board
    tip = names["a"].center + sweep(tab)
    assert carom.AABB(0, 0, 640, 440).contains_point(tip)
    drag(tab, tip, (300, 380))
    assert names["a"].center + sweep(tab) == pytest.approx((300, 380), abs=3)


@pytest.mark.parametrize(
    ("inner", "kinds"), [("a", ("Point", "Circle")), ("b", ("Circle", "Point")), ("b", ("Polygon", "Capsule"))]
)
def test_a_shape_inside_the_other_can_be_dragged(tab, inner, kinds):
    before = arrange(tab, kinds[0], (300, 220), kinds[1], (300, 220))
    _, after = drag(tab, (333, 220) if "Capsule" in kinds else (303, 222), (120, 100))
    outer = "b" if inner == "a" else "a"
    assert after[outer].center == before[outer].center
    assert after[inner].center.x < 150


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_pressed_and_dragged(tab, kind):
    names = arrange(tab, kind, (160, 300), kind, (420, 130))
    for name in "ab":
        start = names[name].closest_points(carom.Point(names[name].center + (-25, 0)))[0]
        _, after = drag(tab, start, start + (-30, 20))
        assert after[name].center - names[name].center == pytest.approx((-30, 20), abs=3)
    assert not tab.text("#board-fault")


def test_a_fault_stays_in_the_part_of_the_page_that_had_it(tab):
    def until_logged():
        tab.until(bool, lambda: tab.name == "webkit" or tab.problems)
        tab.frames(10)
        tab.problems.clear()

    names = arrange(tab, "Circle", (150, 220), "Circle", (400, 100))
    tab.python("setattr(__import__('playground'), 'dot', [__import__('playground').dot])")
    tab.select("kind_b", "Capsule")
    tab.until_text("#board-fault", bool)
    assert tab.in_view("#board-fault")
    assert tab.js("$('#curtain').hidden")
    tab.photograph("playground-fault")
    until_logged()
    tab.python("setattr(__import__('playground'), 'dot', *__import__('playground').dot)")

    tab.js("scrollTo(0, 0)")
    tab.python("setattr(host.game, '_play', lambda keys: 1 / 0)")
    assert "ZeroDivisionError" in tab.alert()
    until_logged()
    assert drag(tab, names["a"].center, (200, 300))[1]["a"].center == pytest.approx((200, 300), abs=3)
    assert not tab.text("#board-fault")
    tab.js("scrollTo(0, 0)")
    tab.choose("pinball")
    tab.until(lambda now: now["frame"] > 10)
    assert tab.js("$('#curtain').hidden && !$('[role=alert]')")


def test_a_point_shows_in_its_own_colour(tab):
    arrange(tab, "Point", (200, 200), "Point", (400, 300))
    read = """[...$("#board").getContext("2d")
        .getImageData(given[0] * $("#board").width / 640, given[1] * $("#board").height / 440, 1, 1).data]"""
    assert tab.js(read, 200, 200) == [0x5C, 0xC8, 0xFF, 255]
    assert tab.js(read, 400, 300) == [0xFF, 0xB4, 0x54, 255]


def test_every_kind_meets_every_kind(tab):
    arrange(tab, "Point", (400, 200), "Point", (420, 190))
    for kind in KINDS:
        tab.select("kind_a", kind)
        for other in KINDS:
            tab.select("kind_b", other)
            assert type(checked_answers(tab)[1]["b"]).__name__ in (other, other.replace("AABB", "OBB"))


def painted(tab, code, places):
    """Whether each place is inked after `code` has drawn on `context`, a new canvas of 200 by 200."""
    prelude = "from carom import *\nfrom carom.debug import *\n"
    return tab.js(
        """(async (code, places) => {
            window.pyodide ??= await (await import(new URL("runtime/carom.js", location))).loadCarom();
            const context = new OffscreenCanvas(200, 200).getContext("2d");
            window.pyodide.runPython(code, { globals: window.pyodide.toPy(new Map([["context", context]])) });
            return places.map(([x, y]) => context.getImageData(x, y, 1, 1).data[3] > 0);
        })(...given)""",
        prelude + code,
        [list(place) for place in places],
    )


@pytest.mark.parametrize(
    "shape",
    [
        "Circle((90, 110), 60)",
        "AABB(20, 40, 130, 70)",
        "OBB((100, 100), 150, 50, 0.5)",
        "Capsule((50, 60), (150, 130), 30)",
        "Sector((100, 100), 80, 1.0, 1.5)",
        "Sector((100, 100), 80, 1.0, 5.0)",
        "Polygon([(10, 10), (190, 20), (180, 190), (100, 120), (20, 180)], [[(60, 40), (140, 40), (100, 100)]])",
        "Polyline([(30, 30), (170, 50), (60, 160)], radius=15)",
        "Compound([Circle((60, 60), 40), AABB(50, 50, 120, 40)])",
    ],
)
def test_the_painter_fills_each_shape_where_it_is(tab, shape):
    solid = eval(shape, vars(carom)).rotated(0.3, (0, 0)).moved((30, -20))
    grid = [(x, y) for x in range(2, 200, 7) for y in range(2, 200, 7)]
    around = [(-3, -3), (3, -3), (-3, 3), (3, 3), (0, 0)]
    clear = [(x, y) for x, y in grid if len({solid.contains_point((x + dx, y + dy)) for dx, dy in around}) == 1]
    code = f"picture = Picture(); picture.add({shape}, (30, -20), 0.3, fill='red'); draw(context, picture)"
    assert painted(tab, code, clear) == [solid.contains_point(place) for place in clear]


def test_the_painter_follows_a_view_or_the_contexts_transform(tab):
    world = "world = World(); world.add(Segment((0, 10), (20, 10)))\n"
    places = [(100, 100), (10, 10), (60, 110)]
    assert painted(tab, world + "draw(context, world)", places) == [False, True, False]
    assert painted(tab, world + "draw(context, world, view=AABB(0, 0, 20, 20))", places) == [True, False, False]
    assert painted(tab, world + "context.translate(50, 100); draw(context, world)", places) == [False, False, True]


def test_drawing_leaves_no_proxy_and_holds_no_buffer(tab):
    code = """
import js, sys
from carom.debug._painters.canvas import canvas as canvas_painter
references, pack, buffers = js.pyodide._module._hiwire_num_refs, canvas_painter.pack, []
def noting(*given):
    buffers.append(pack(*given))
    return buffers[-1]
canvas_painter.pack, counts = noting, []
for _ in range(50):
    draw(context, [Circle((100, 100), 30)])
    counts.append(references())
canvas_painter.pack = pack
assert max(counts[1:]) <= counts[0], counts
assert {sys.getrefcount(buffer[0]) for buffer in buffers} == {2}  # its tuple's, and the argument's
"""
    assert painted(tab, code, [(130, 100)]) == [True]
