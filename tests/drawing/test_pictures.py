"""Pictures, SVG, the monitor and notebook display: all that needs no other package."""

import copy
import math
import pickle
import random
import statistics
from array import array
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from carom import AABB, Capsule, Circle, Grid, Point, Polygon, World
from carom.debug import Monitor, Picture, draw, to_svg

BALL = Circle((0, 0), 4)
VIEW = AABB(0, 0, 400, 300)


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def circles(svg):
    return [tuple(float(circle.get(name)) for name in ("cx", "cy", "r")) for circle in elements(svg, "circle")]


def row_of_balls(**options):
    world = World(**options)
    for k in range(200):
        world.add(BALL, (50 * k + 25, 25))
    return world


def test_only_what_is_in_view_is_drawn():
    world, expected = row_of_balls(), [(50 * k + 25, 25, 4) for k in range(8)]
    picture = Picture()
    picture.add(list(world), fill="red")
    picture.text("far", (9000, 0))
    for things in world, list(world), [ball.placed for ball in world], picture:
        svg = to_svg(things, view=VIEW)
        assert circles(svg) == expected
        assert not elements(svg, "text")


def test_a_collider_shows_that_it_hits_something_out_of_view():
    world = World()
    world.add(AABB(390, 10, 50, 10))
    alone = to_svg(world, view=VIEW)
    world.add(BALL, (440, 15))
    assert to_svg(world, view=VIEW) == alone.replace("#2f9bff", "#ff4040") != alone


def test_a_normal_leads_out_of_the_static_one():
    world = World()
    world.add(AABB(0, 100, 400, 50), static=True)
    world.add(BALL, (50, 96))
    assert elements(to_svg(world, view=VIEW), "path")[-1].get("d") == "M50 100L50 86"


@pytest.mark.parametrize("index", [Grid(cell_size=50), "quadtree"])
def test_the_index_shows_cells_around_the_colliders(index):
    world = row_of_balls(index=index)
    world.pairs()
    cells = []
    for path in elements(to_svg(world, view=VIEW, index=True), "path"):
        numbers = [float(word) for word in path.get("d").strip("MZ").replace("L", " ").split()]
        cells.append(AABB.from_bounds(*numbers[:2], *numbers[4:6]))
    assert 1 <= len(cells) < 40
    assert all(any(cell.overlaps(ball) for cell in cells) for ball in list(world)[:8])


def test_drawing_changes_nothing_in_the_world():
    world = row_of_balls()
    world.step()
    stats = world.stats
    world.add(BALL, (27, 25))
    to_svg(world, index=True, bounds=True)
    assert world.stats == stats
    assert len(list(world.step().entered())) == 1


def test_without_a_view_everything_shows():
    svg = to_svg([Circle((-5e6, 3), 1), Circle((-5e6 + 30, 10), 2)])
    root = ElementTree.fromstring(svg)
    (x0, y0, r0), (x1, y1, r1) = circles(svg)
    assert 0 < x0 - r0 < 30 and 0 < y0 - r0 < 30
    assert 0 < float(root.get("width")) - x1 - r1 < 30 and 0 < float(root.get("height")) - y1 - r1 < 30


@pytest.mark.parametrize("things", [[], World(), Point((1e12, -1e12)), AABB(0, 0, 1e12, 0), Circle((0, 0), 1e-300)])
def test_things_with_no_extent_make_a_valid_document(things):
    svg = to_svg(things, bounds=True, index=True, monitor=Monitor())
    assert "nan" not in svg and "inf" not in svg
    assert float(ElementTree.fromstring(svg).get("height")) > 0


def test_arcs_are_true_arcs():
    (path,) = elements(to_svg(Capsule((100, 100), (200, 100), 30), view=VIEW), "path")
    assert path.get("d").count("A30 30 ") == 4


def test_text_stays_text():
    picture = Picture(VIEW)
    picture.text('</text><script>"&amp;\x00\ud800]]>\nsecond', (5, 5))
    assert [text.text for text in elements(to_svg(picture), "text")] == ['</text><script>"&amp;  ]]>', "second"]


def test_a_picture_keeps_poses_as_they_were_and_leaves_out_the_disabled():
    world, picture = World(), Picture(VIEW)
    ball = world.add(Circle((10, 0), 4), (20, 0), math.pi / 2)
    world.add(BALL, (50, 50), enabled=False)
    picture.add(world, fill="red")
    picture.add(ball, (100, 100), math.pi, fill="red")
    ball.x = 300
    assert circles(to_svg(picture)) == [(20, 10, 4), (80, 90, 4)]


def test_many_poses_batches_and_scenery_draw_alike():
    rows = [(10, 20), (30, 40)]
    pictures = [Picture(VIEW) for _ in range(4)]
    pictures[0].add_many(BALL, rows, fill="red")
    pictures[1].add_many(BALL, array("d", [10, 20, 30, 40]), array("d", [0, 0]), fill=[255, 0, 0])
    pictures[2].add(World().add_many(BALL, rows), fill="#F00")
    pictures[3].extend(pictures[0])
    pictures[3].add_many(BALL, [], fill="red")
    assert len(set(map(to_svg, pictures))) == 1
    assert circles(to_svg(pictures[0])) == [(10, 20, 4), (30, 40, 4)]


def test_from_pixels_undoes_the_fit():
    picture = Picture(AABB(-7, 3, 10, 10))
    picture.add(Circle((1, 5), 1), fill="red")
    ((x, y, _),) = circles(to_svg(picture, size=(300, 100)))
    assert picture.from_pixels((x, y), (300, 100)) == pytest.approx((1, 5))
    assert Picture().from_pixels((3, 4), (300, 100)) == (3, 4)


def test_shapes_and_worlds_show_themselves_in_notebooks():
    assert len(circles(BALL._repr_svg_())) == 1
    assert len(circles(row_of_balls()._repr_svg_())) == 200


def test_a_drawn_shape_pickles_as_before():
    shape = Polygon.regular((0, 0), 5, 5)
    before = pickle.dumps(shape)
    to_svg(shape)
    assert pickle.dumps(shape) == before
    assert copy.deepcopy(shape) == shape


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda p: draw("screen", BALL), TypeError, r"pygame Surface.*carom\[matplotlib\].*Canvas.*str.*to_svg"),
        (lambda p: to_svg(5), TypeError, "World.*not 5"),
        (lambda p: to_svg([BALL, "x"]), TypeError, r"shapes\[1\].*'x'"),
        (lambda p: to_svg(BALL, view=(0, 0, 1, 1)), TypeError, "view must be an AABB"),
        (lambda p: to_svg(BALL, view=AABB(0, 0, 0, 5)), ValueError, "view.*no area"),
        (lambda p: to_svg(BALL, size=(0, 5)), ValueError, "size"),
        (lambda p: to_svg(BALL, bounds="no"), TypeError, "bounds"),
        (lambda p: to_svg(p, index=True), ValueError, "picture.overlay"),
        (lambda p: p.overlay(BALL, monitor=3), TypeError, "monitor"),
        (lambda p: p.add(BALL), TypeError, "fill"),
        (lambda p: p.add([BALL, None], fill="red"), TypeError, r"shapes\[1\]"),
        (lambda p: p.add(BALL, fill="reddish"), ValueError, "fill is 'reddish'.*#rrggbb"),
        (lambda p: p.add(BALL, stroke=(0, 0, 256)), ValueError, "stroke.*256"),
        (lambda p: p.add(BALL, stroke=(0, 0, math.nan)), ValueError, "stroke.*nan"),
        (lambda p: p.add(BALL, fill=7), TypeError, "fill must be a colour, not 7"),
        (lambda p: p.add(BALL, (math.nan, 0), fill="red"), ValueError, "position"),
        (lambda p: p.add(BALL, fill="red", width=-1), ValueError, "width"),
        (lambda p: p.add_many(BALL, [1, 2, 3], fill="red"), ValueError, "positions has 3"),
        (lambda p: p.add_many(BALL, [1, 2], [0, 0], fill="red"), ValueError, "angles has 2"),
        (lambda p: p.add_many(BALL, [1, 2, 3, math.inf], fill="red"), ValueError, "positions.*inf"),
        (lambda p: p.extend([BALL]), TypeError, "picture must be"),
        (lambda p: p.text(12, (0, 0)), TypeError, "text must be a str"),
        (lambda p: p.text("a", (0, 0), align="middle"), ValueError, "align"),
        (lambda p: Monitor(0), ValueError, "window"),
        (lambda p: Monitor().record(3.5), TypeError, "world.stats"),
        (lambda p: Monitor().record(SimpleNamespace(total_ms=math.nan)), ValueError, "total_ms"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, error, words):
    picture = Picture()
    with pytest.raises(error, match=words):
        call(picture)
    assert len(picture) == 0


def test_an_empty_monitor_reads_zero():
    monitor = Monitor()
    assert (monitor.mean_ms, monitor.p99_ms, monitor.max_ms, monitor.last) == (0, 0, 0, None)
    assert monitor


@pytest.mark.parametrize("window", [1, 7, 100, 130])
def test_the_monitor_summarises_its_window(window):
    rng, monitor, times = random.Random(window), Monitor(window), []
    for _ in range(window + 30):
        times.append(rng.expovariate(1))
        monitor.record(SimpleNamespace(total_ms=times[-1]))
        kept = times[-window:]
        assert monitor.mean_ms == pytest.approx(statistics.fmean(kept))
        assert monitor.max_ms == max(kept)
        within = sum(time <= monitor.p99_ms for time in kept)
        assert 100 * (within - 1) < 99 * len(kept) <= 100 * within


def test_the_monitor_shows_the_pairs_left_after_each_stage():
    world, monitor = World(), Monitor()
    for position in (0, 0), (5, 0), (100, 0), (107, 7):
        world.add(BALL, position)
    world.step()
    monitor.record(world.stats)
    texts = [text.text for text in elements(to_svg(world, monitor=monitor), "text")]
    assert texts == str(monitor).splitlines()
    assert "box 2, circle 1, exact 1" in texts


def test_one_angle_stands_for_all():
    one, each = Picture(), Picture()
    one.add_many(AABB(0, 0, 4, 1), [(0, 0), (9, 9)], 0.5, fill="red")
    each.add_many(AABB(0, 0, 4, 1), [(0, 0), (9, 9)], [0.5, 0.5], fill="red")
    assert to_svg(one) == to_svg(each)
