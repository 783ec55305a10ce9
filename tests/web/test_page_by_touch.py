"""The page on a phone."""

from functools import partial

import pytest

DEVICE = "phone"


@pytest.mark.parametrize(
    ("demo", "keys", "answered"),
    [
        ("space-defense", ["space"], lambda before, now: now["shots"] >= before["shots"] + 3),
        ("pinball", ["left", "right"], lambda _, now: min(now["left_flipper"], now["right_flipper"]) > 0.9),
        ("platformer", ["right"], lambda before, now: now["x"] > before["x"] + 20),
    ],
)
def test_buttons_play(tab, demo, keys, answered):
    tab.choose(demo)
    tab.until(lambda now: now["frame"] > 30)
    tab.photograph(demo)
    tab.touch("Start", *(tab.place(f"#pad [name={key}]") for key in keys))
    before = tab.until(lambda now: not now["self_playing"])
    tab.until(lambda now: answered(before, now))
    tab.touch("End")


def test_a_finger_drags_the_probe_and_not_the_page(tab):
    tab.choose("swarm")
    tab.photograph("swarm")
    tab.touch("Start", tab.place("#game", 0.5, 0.9))
    tab.touch("Move", tab.place("#game", 0.75, 0.25))
    tab.until(lambda now: (now["probe_x"], now["probe_y"]) == pytest.approx((720, 150), abs=8))
    tab.touch("End")
    assert tab.page.evaluate("scrollY") == 0


def test_lifting_the_finger_drops_the_flipper(tab):
    tab.choose("pinball")
    for place in (tab.place("#pad [name=right]"), tab.place("#game", 0.8)):
        tab.touch("Start", place)
        tab.until(lambda now: now["right_flipper"] > 0.9 and not now["self_playing"])
        tab.touch("End")
        tab.until(lambda now: now["right_flipper"] == 0)


@pytest.mark.parametrize(("width", "height"), [(740, 360), (320, 568), (360, 740)])
def test_it_fits_and_is_sharp(tab, width, height):
    tab.choose("space-defense")
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.evaluate("document.getElementById('stage').scrollIntoView()")
    tab.frames(5)
    tab.photograph(f"{width}-wide")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == width
    for control in tab.page.locator("#game, #pad button").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= width
        assert box["y"] + box["height"] <= height
    for canvas in tab.page.locator("canvas").all():
        tab.until(lambda density: density == 2, partial(canvas.evaluate, "(it) => it.width / it.clientWidth"))


def test_a_finger_drags_a_shape_in_the_playground(tab):
    tab.page.locator("#board").scroll_into_view_if_needed()
    tab.touch("Start", tab.place("#board", 130 / 640, 270 / 440))
    tab.touch("Move", tab.place("#board", 460 / 640, 190 / 440))
    tab.until(lambda source: "# True" in source, tab.page.locator("#source").inner_text)
    tab.touch("End")
    tab.photograph("playground")
