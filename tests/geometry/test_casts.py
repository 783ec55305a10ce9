"""Rays and sweeps at their edges."""

import math

import pytest
from pytest import approx

from carom import AABB, OBB, Capsule, Circle, Point, Polygon, Sector, Segment

# Each has its leftmost point at (0, 0), and its top at y = 2.
SOLIDS = [
    AABB(0, -2, 4, 4),
    Circle((2, 0), 2),
    Capsule((2, 0), (5, 0), 2),
    Sector((2, 0), 2, math.pi, math.pi),
    Polygon([(0, -2), (4, -2), (2, 0), (4, 2), (0, 2)]),
]
solids = pytest.mark.parametrize("solid", SOLIDS, ids=lambda solid: type(solid).__name__)


@solids
def test_grazing_hits_a_ray_but_not_a_sweep(solid):
    assert solid.raycast((-5, 2), (9, 2)).point.y == 2
    assert solid.raycast((-5, 2.000001), (9, 2.000001)) is None
    assert Circle((-5, 3), 1).sweep((14, 0), solid) is None


@solids
def test_starting_or_ending_on_the_surface(solid):
    assert solid.raycast((0, 0), (-5, 1)) is None
    for end in (1, 0), (0, 0):
        hit = solid.raycast((0, 0), end)
        assert (hit.fraction, hit.normal, hit.started_inside) == (0, (-1, 0), False)
    assert solid.raycast((-4, 0), (0, 0)).fraction == 1
    assert solid.raycast((-1, 0), (-1, 0)) is None
    assert Circle((-5, 0), 1).sweep((4, 0), solid) is None


@solids
def test_a_cast_across_the_whole_range(solid):
    ray, sweep = solid.raycast((-1e11, 0), (1e11, 0)), Circle((-1e11, 0), 1).sweep((2e11, 0), solid)
    for hit in ray, sweep:
        assert (*hit.point, *hit.normal) == approx((0, 0, -1, 0), abs=1e-4)


@pytest.mark.parametrize("shape", [Point((3, 4)), Segment((3, 4), (6, 8))], ids=repr)
def test_a_point_or_an_end_faces_the_ray(shape):
    hit = shape.raycast((0, 0), (6, 8))
    assert (hit.fraction, hit.distance, *hit.normal) == approx((0.5, 5, -0.6, -0.8))
    assert (hit.collider, hit.surface_motion) == (None, (0, 0))


def test_a_turning_bar_strikes_at_the_right_angle():
    hit = Segment((-5, 0), (5, 0)).sweep((0, 0), Circle((0, 4), 2), turn=math.pi)
    assert hit.fraction == approx(1 / 3)
    assert hit.normal == approx((math.sqrt(0.75), -0.5))


def test_a_flush_face_that_turns_is_struck_at_its_leading_end():
    for turn, x in (1, -2), (-1, 2):
        hit = OBB((0, 1), 4, 2).sweep((0, 0), AABB(-9, -1, 18, 1), turn=turn)
        assert (hit.fraction, *hit.point, *hit.normal) == approx((0, x, 0, 0, 1))


def test_a_rolling_circle_and_a_near_miss_are_no_hit():
    assert Circle((0, 1), 1).sweep((5, 0), AABB(-9, -1, 18, 1), turn=-5) is None
    assert OBB((0, 0), 6, 8).sweep((0, 0), Circle((6, 0), 0.999999), turn=30) is None


def test_a_hit_lies_on_the_face_struck_and_not_on_a_nearly_parallel_neighbour():
    roof = Polygon([(0, 0), (2, -1e-12), (4, 0), (4, 3), (0, 3)]).rotated(math.pi / 4, (0, 0))
    for x in 0.5, 1.9, 2.1, 3.5:
        for slant in -1, 1:
            target, motion = (Point(sample).rotated(math.pi / 4, (0, 0)).center for sample in ((x, 0), (slant, 1)))
            assert Point(target - motion).sweep(motion * 2, roof).point == approx(target, abs=1e-9)
