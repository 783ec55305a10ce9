"""Shapes as values: transforms, equality, `repr`, pickles and subclasses."""

import copy
import math
import pickle
import random
import sys
import weakref
from pathlib import Path

import pytest
from pytest import approx
from support import laws
from support.effort import scaled
from support.shapes import KINDS, grid_shape, random_shape

import carom
from carom import AABB, OBB, Capsule, Circle, Compound, Point, Polygon, Polyline, Sector, Segment, StateError, Vec2

FIXTURES = Path(__file__).parents[1] / "fixtures" / "shapes"
STORED = [
    Point((1, 2)),
    Segment((1, 2), (3, 4.5)),
    Circle((1, 2), 3),
    AABB.from_bounds(0.1, 0.2, 0.3, 0.9),
    OBB((1, 2), 3, 4, 0.5),
    Capsule((1, 2), (3, 4), 0.5),
    Sector((1, 2), 3, 0.5, 4),
    Polygon([(0, 0), (9, 0), (5, 5), (0, 9)], [[(1, 1), (2, 1), (1, 2)]]),
    Polyline([(0, 0), (4, 0), (4, 3)], closed=True, radius=0.5),
    Compound([Circle((0, 0), 1), Compound([AABB(0, 0, 2, 1)])]),
]
stored = pytest.mark.parametrize("shape", STORED, ids=lambda shape: type(shape).__name__)


class Ball(Circle):
    def __init__(self, radius, name):
        super().__init__((0, 0), radius)
        self.name = name


@stored
def test_pickles_of_the_first_format_still_open(shape):
    loaded = pickle.loads((FIXTURES / f"{type(shape).__name__.lower()}-1.pickle").read_bytes())
    assert loaded == shape and loaded.bounds == shape.bounds


@stored
def test_copies_are_equal(shape):
    copies = [pickle.loads(pickle.dumps(shape, protocol)) for protocol in (0, 2, 5)]
    for other in [*copies, copy.deepcopy(shape), eval(repr(shape), vars(carom))]:
        assert other == shape and hash(other) == hash(shape)
    assert shape != shape.moved((1, 0))


@stored
def test_damaged_and_newer_pickles_are_refused(shape):
    load, (version, kind, fields), _ = shape.__reduce__()
    for damaged in None, [], fields[1:] + [None], [math.nan] * len(fields), ["text"] * len(fields):
        with pytest.raises(StateError, match="damaged"):
            load(version, kind, damaged)
    with pytest.raises(StateError, match="damaged"):
        load(version, dict, fields)
    with pytest.raises(StateError, match="upgrade"):
        load(version + 1, kind, fields)


def test_a_pickle_with_a_tangled_outline_does_no_harm():
    rng = random.Random(1)
    load, (version, kind, _), _ = STORED[7].__reduce__()
    for _ in range(scaled(300, 10)):
        rings = [[(rng.randint(0, 4), rng.randint(0, 4)) for _ in range(6)] for _ in range(2)]
        tangle = load(version, kind, [rings[0], rings[1:]])
        assert math.isfinite(Circle((2, 2), 3).contact(tangle).depth)


@stored
def test_shapes_are_immutable(shape):
    for name in "center", "anything":
        with pytest.raises(AttributeError):
            setattr(shape, name, (0, 0))
    with pytest.raises(TypeError, match="immutable"):
        shape.__init__(*(getattr(shape, name) for name in shape.__match_args__))


@stored
def test_an_uninitialised_shape_raises(shape):
    blank = type(shape).__new__(type(shape))
    for ask in (lambda: blank.overlaps(shape), lambda: shape.contact(blank), lambda: blank.raycast((0, 0), (1, 1))):
        with pytest.raises(AttributeError):
            ask()


@pytest.mark.parametrize("kind", [Circle, Ball])
def test_a_freed_circle_lets_go_of_all_that_it_held(kind, monkeypatch):
    radius, calls = float("2.5"), []
    monkeypatch.setattr(kind, "__del__", lambda circle: calls.append(circle.radius), raising=False)
    before = sys.getrefcount(radius), sys.getrefcount(kind)
    circle = Circle((1, 2), radius) if kind is Circle else Ball(radius, radius)
    watcher = weakref.ref(circle, lambda _: calls.append("gone"))
    del circle
    assert (calls, watcher()) == ([2.5, "gone"], None)
    calls.clear()
    assert (sys.getrefcount(radius), sys.getrefcount(kind)) == before


def test_two_circles_overlap_alike_at_the_first_call_and_after():
    """Once both have their geometry, the compiled build takes a shortcut."""
    for x in range(12):
        a, b = Circle((0, 0), 4), Circle((x, 4), 1)
        assert [a.overlaps(b), a.overlaps(b), b.overlaps(a), a.overlaps(other=b)] == [x <= 3] * 4
        assert a.overlaps(b, touching=False) is (x < 3)


def test_a_subclass_collides_and_keeps_its_attributes():
    ball = pickle.loads(pickle.dumps(Ball(2, "cue")))
    assert (type(ball), ball.name, ball.distance(Point((5, 0)))) == (Ball, "cue", 3)


@pytest.mark.parametrize("kind", KINDS)
def test_transforms_carry_every_point_along(kind):
    rng = random.Random(kind)
    for _ in range(scaled(20, 3)):
        shape, probe, pivot = random_shape(rng, kind), random_shape(rng, "point"), (3, -1)
        for name, arguments, factor in (
            ("moved", [(5, 7)], 1),
            ("rotated", [0.7, pivot], 1),
            ("rotated", [-math.pi / 2, pivot], 1),
            ("scaled", [2.5, pivot], 2.5),
            ("flipped", [True, False, pivot], 1),
            ("flipped", [False, True, pivot], 1),
            ("flipped", [True, True, pivot], 1),
        ):
            changed, sample = (getattr(each, name)(*arguments) for each in (shape, probe))
            assert changed.distance(sample) == approx(shape.distance(probe) * factor, abs=1e-9), (shape, name)
        assert shape.centered().center == approx((0, 0), abs=1e-9)
        assert shape.rotated(1).scaled(3).flipped(x=True).center == approx(shape.center)


@pytest.mark.parametrize("away", [0, 1e3, 1e6])
def test_rings_that_touch_stay_valid_through_rounding(away):
    rng = random.Random(away)
    for _ in range(scaled(150, 15)):
        polygon, angle = grid_shape(rng, rng.choice(("holed", "concave")), 4), rng.uniform(-3, 3)
        worn = polygon.rotated(angle, (0, 0)).moved((away, away)).moved((-away, -away)).rotated(-angle, (0, 0))
        assert eval(repr(worn), vars(carom)) == worn == pickle.loads(pickle.dumps(worn))
        for _ in range(8):
            sample = Point((rng.uniform(0, 4), rng.uniform(0, 4)))
            assert laws.is_deep(sample, worn) == polygon.overlaps(sample), (polygon, angle)


def test_a_sector_keeps_a_side_that_lies_on_an_axis():
    for degrees in range(1, 360):
        assert Sector.from_angles((0, 0), 5, math.pi / 2, math.radians(degrees)).contains_point((0, 3)), degrees


def test_regular_polygons_ellipses_and_hulls():
    assert Polygon.regular((1, 1), 2, 4).points == ((3, 1), (1, 3), (-1, 1), (1, -1))
    assert set(Polygon.hull([(0, 0), (2, 0), (1, 1), (4, 0), (0, 4)]).points) == {(0, 0), (4, 0), (0, 4)}
    ellipse = Polygon.ellipse((0, 0), 30, 10, 0.5, tolerance=0.01)
    rim = [Vec2(30 * math.cos(k / 20), 10 * math.sin(k / 20)).rotated(0.5) for k in range(126)]
    assert 0.001 < max(ellipse.distance(Point(point)) for point in rim) <= 0.01
