"""What a shape contains, where a line leaves it, and the nearest point of its edge."""

import math
import random

import pytest
from support import oracle
from support.effort import scaled
from support.oracle import np, shapely
from support.shapes import KINDS, grid_point, grid_shape, random_shape

import carom
from carom import AABB, Capsule, Circle, Compound, Point, Polygon, Sector, Segment

FRAME = Compound([AABB(0, 0, 9, 3), AABB(0, 6, 9, 3), AABB(0, 0, 3, 9), AABB(6, 0, 3, 9)])
TWINS = Compound([Circle((-3, 0), 5), Circle((3, 0), 5)])


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        (Circle((0, 0), 5), AABB(-3, -4, 6, 8), True),
        (Circle((0, 0), 5), AABB(-3, -4, 6, 8 + 1e-9), False),
        (Circle((0, 0), 10), Circle((3, 4), 5), True),
        (Circle((0, 0), 10), Circle((3, 4), 5 + 1e-9), False),
        (TWINS, AABB(-6, -4, 12, 8), True),
        (TWINS, Circle((0, 0), 4), True),
        (TWINS, Circle((0, 0), 4 + 1e-9), False),
        (FRAME, AABB(0, 0, 9, 9), False),
        (FRAME, AABB(3, 3, 3, 3), False),
        (FRAME, AABB(3, 3, 3, 3).union(AABB(2, 2, 5, 5)).difference(AABB(3, 3, 3, 3)), True),
        (FRAME, Segment((3, 0), (3, 9)), True),
        (FRAME, Segment((3, 3), (6, 6)), False),
        (Sector((0, 0), 5, 0, 5), Circle((0, 0), 1), False),
        (Segment((0, 0), (4, 2)), Point((2, 1)), True),
        (carom.Polyline([(0, 0), (4, 0), (0, 4)], closed=True), Polygon([(0, 0), (4, 0), (0, 4)]), False),
    ],
)
def test_containment(outer, inner, expected):
    assert outer.contains(inner) is expected
    world = carom.World()
    assert world.add(outer, (7, 1), 0.7).contains(world.add(inner, (7, 1), 0.7)) is expected


@pytest.mark.parametrize("make", [grid_shape, random_shape])
def test_containment_against_shapely(make):
    answers = set()
    for seed in range(scaled(500, 40)):
        rng = random.Random(seed)
        a, b = Compound([make(rng) for _ in range(rng.randint(1, 4))]), make(rng)
        b = b.scaled(rng.choice((1, 0.5, 0.25)))
        assert a.contains(a) and a.contains(a.shapes[0]), seed
        outer, inner, error = oracle.geometry(a), oracle.geometry(b), 2 * oracle.arc_error(a, b) + 1e-9
        answers.add(a.contains(b))
        if a.contains(b):
            assert outer.buffer(error).covers(inner), seed
        else:
            assert not (outer.buffer(-error) if error > 1e-9 else outer).covers(inner), seed
    assert answers == {True, False}


def test_a_marquee_selects_what_is_wholly_inside():
    world = carom.World()
    dots = [world.add(Circle((0, 0), 1), (x, 1.5)) for x in range(-1, 11)]
    assert world.query(FRAME, inside=True) == world.query(AABB.around([(9, 3), (0, 0)]), inside=True) == dots[2:-2]
    assert world.query(FRAME, inside=True, ignore=dots[2]) == dots[3:-2]
    with pytest.raises(TypeError, match="inside must be True or False"):
        world.query(FRAME, inside="yes")


def test_leaving():
    assert Circle((0, 0), 5).exit_point((0, 0), (6, 8)) == pytest.approx((3, 4))
    assert Circle((0, 0), 5).exit_point((0, 0), (3, 4)) is Circle((0, 0), 5).exit_point((9, 9), (9, 0)) is None
    assert FRAME.exit_point((1, 1), (20, 1)) == (9, 1)
    assert FRAME.exit_point((-5, 4), (20, 4)) == FRAME.exit_point((3, 4), (4, 4)) == (3, 4)
    assert TWINS.exit_point((-3, 0), (20, 0)) == (8, 0)


def test_the_nearest_edge():
    assert TWINS.closest_edge_point((0, 1)) == pytest.approx((0, 4))
    assert FRAME.closest_edge_point((2.5, 2.5)) == (3, 3)
    assert Capsule((0, 0), (9, 0), 2).closest_edge_point((4, 7)) == (4, 2)
    assert Circle((0, 0), 5).closest_edge_point((0, 0)).length == 5
    assert Point((1, 2)).closest_edge_point((1, 2)) == (1, 2)


@pytest.mark.parametrize("make", [grid_shape, random_shape])
def test_edges_against_shapely(make):
    for seed in range(scaled(200, 15)):
        rng = random.Random(seed)
        shape = Compound([make(rng, rng.choice(("circle", "aabb", "convex", "capsule"))) for _ in range(3)])
        solid, error = oracle.geometry(shape), 30 * oracle.arc_error(shape) + 1e-9
        if solid.geom_type not in ("Polygon", "MultiPolygon"):
            continue
        start = shapely.get_coordinates(solid.representative_point())[0]
        edge = shape.closest_edge_point(start)
        assert math.dist(start, edge) == pytest.approx(solid.boundary.distance(shapely.Point(start)), abs=error), seed
        way = carom.Vec2(1, 0).rotated(rng.uniform(0, 7))
        out = shape.exit_point(start, way * 99 + start)
        assert solid.buffer(error).covers(shapely.LineString([start, out])), seed
        assert not shape.contains_point(out + way * 1e-7), seed


@pytest.mark.parametrize("kind", KINDS)
def test_many_points_agree_with_one(kind):
    rng = random.Random(kind)
    for _ in range(scaled(10, 1)):
        shape = grid_shape(rng, kind)
        points = [(x / 4, y / 4) for x, y in (grid_point(rng, 26) for _ in range(scaled(2000, 300)))]
        for solid in shape, carom.World().add(shape, (3, 0), 0.6):
            expected = list(map(solid.contains_point, points))
            assert solid.contains_points(points) == solid.contains_points(np.array(points)).tolist() == expected


def test_many_points_are_checked():
    assert FRAME.contains_points([]) == [] and FRAME.contains_points(np.empty((0, 2))).dtype == bool
    with pytest.raises(ValueError, match=r"points\[1\] must be two finite numbers"):
        FRAME.contains_points([(0, 0), (math.nan, 0)])
