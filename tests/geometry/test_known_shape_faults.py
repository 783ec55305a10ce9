"""Kinds of fault that other collision libraries and the textbooks have shipped."""

import math
from types import SimpleNamespace

import pytest
from pytest import approx

from carom import AABB, Capsule, Circle, Compound, Point, Polygon, Sector, Segment, ShapeError

box = AABB.from_bounds
L = Polygon([(0, 0), (20, 0), (20, 20), (10, 20), (10, 10), (0, 10)])
TRIANGLE = Polygon([(0, 0), (0, 6), (8, 0)])
TILES = Compound([AABB(x, y, 16, 16) for x in (0, 16, 32) for y in (0, 16)])
REPEATED = Polygon([(0, 0), (4, 0), (4, 0), (4, 4), (0, 4), (0, 0)])


@pytest.mark.parametrize(
    ("a", "b", "push"),
    [
        pytest.param(box(22, 13, 26, 21), TILES, (0, 19), id="embedded in tiles"),
        pytest.param(Circle((2, 1), 0.5), TRIANGLE, (0, -1.5), id="clockwise"),
        pytest.param(box(3, 1, 6, 3), REPEATED, (1, 0), id="repeated vertex"),
        pytest.param(Circle((9.5, 4), 1), L, (0, -5), id="inner edges"),
        pytest.param(Circle((3, 1), 0.5), box(-10, -2, 10, 2), (0, 1.5), id="centre inside"),
        pytest.param(Circle((5, 2), 2), box(0, 0, 4, 4), (1, 0), id="argument order"),
        pytest.param(box(0, 0, 5, 5), box(5, 0, 9, 5), (0, 0), id="touching"),
    ],
)
def test_pushes(a, b, push):
    assert a.contact(b).push == approx(push)
    assert -b.contact(a).push == approx(push)
    assert a.distance(b) == 0


@pytest.mark.parametrize(
    ("a", "b", "gap"),
    [
        pytest.param(Circle((7, 5), 1), TRIANGLE, 2.4, id="clockwise"),
        pytest.param(
            box(4, 5, 5, 7),
            Polygon([(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (3, 3), (3, 9), (0, 9)]),
            1,
            id="not a hull",
        ),
        pytest.param(Capsule((2, 2), (2, 2), 1), Circle((5, 6), 1), 3, id="no length"),
        pytest.param(Capsule((0, 0), (4, 0), 1), Point((2, 3)), 2, id="the radius counts"),
    ],
)
def test_gaps(a, b, gap):
    assert (a.distance(b), b.distance(a)) == approx((gap, gap))
    assert not a.overlaps(b)


def test_equal_centres_have_a_fixed_normal():
    assert Circle((5, 5), 2).contact(Circle((5, 5), 3))[:2] == ((1, 0), 5)


def test_messy_outlines():
    assert len(REPEATED.points) == 4
    assert Polygon([(0, 0), (3, 0), (6, 0), (6, 4), (0, 4)]).area == 24
    with pytest.raises(ShapeError, match="no area"):
        Polygon([(1, 2), (7, 5), (3, 3), (5, 4)])


def test_pivots():
    assert box(10, 10, 18, 12).rotated(math.pi / 2).bounds == box(13, 7, 15, 15)
    assert box(10, 10, 18, 12).rotated(math.pi / 2, (10, 10)).bounds == box(8, 10, 10, 18)
    flipped = Polygon([(0, 0), (16, 0), (16, 16)]).flipped(x=True, pivot=(8, 8))
    assert flipped.contains_point((2, 10)) and not flipped.contains_point((14, 10))


def test_a_negative_size():
    with pytest.raises(ShapeError, match=r"width.*-4"):
        AABB(10, 10, -4, -4)
    assert AABB.from_rect(SimpleNamespace(left=10, top=10, right=6, bottom=6)) == box(6, 6, 10, 10)


def test_rays():
    hit = Circle((0, 0), 3).raycast((1, 0), (9, 0))
    assert (hit.fraction, hit.point, hit.started_inside) == (0, (1, 0), True)
    wall = Segment((3, 0), (3, 2))
    assert wall.raycast((0, 1), (6, 7)) is None
    assert wall.raycast((0, 1), (6, 1)).fraction == 0.5


def test_a_point_level_with_an_edge():
    for shape in Polygon(*box(10, 0, 20, 5).outline()), Polygon([(10, 0), (20, 0), (20, 5), (15, 1), (10, 5)]):
        assert not shape.contains_point((2, 5)) and not shape.contains_point((30, 5))


def test_a_sweep_over_a_seam_meets_only_the_floor():
    assert box(4, 16, 14, 26).sweep((2.25, -0.5), Compound(TILES.shapes[::2])).normal == (0, 1)


def test_a_sweep_that_starts_in_contact():
    hit = box(0, 0, 2, 2).sweep((8, 0), Compound([box(-10, -1, 10, 0), box(6, 0, 7, 5)]))
    assert (hit.fraction, hit.normal) == (0.5, (-1, 0))


def test_rounding_leaves_a_landed_box_resting():
    landed = AABB.from_center((0, 32 + 32.1), 10, 64.2)
    assert not landed.overlaps(box(-50, 0, 50, 32), touching=False)
    assert landed.sweep((20, 0), box(-50, 0, 50, 32)) is None


def test_no_tunnelling():
    hit = Circle((0, 0), 0.5).sweep((100, 0), box(40, -5, 40.25, 5))
    assert (hit.fraction, *hit.normal) == approx((0.395, -1, 0))


def test_a_sector_against_a_circle():
    cone = Sector((0, 0), 10, 0, math.pi / 2)
    assert cone.overlaps(Circle((4, 5), 1)), "its centre is outside the opening, but it crosses a side"
    assert cone.overlaps(Circle((6, 0), 1), touching=False), "it lies wholly inside"
    assert not cone.overlaps(Circle((3, 6), 1))


def test_a_circle_is_the_same_however_it_is_called(monkeypatch):
    made = [Circle((1, 2), 0.0), Circle((1, 2), -0.0), Circle((1, 2), radius=0), Circle(radius=0, center=[1, 2])]
    assert {repr(circle) for circle in made} == {"Circle((1.0, 2.0), 0.0)"}
    with pytest.raises(TypeError, match="radius"):
        Circle((1, 2))
    calls = []
    monkeypatch.setattr(Circle, "__init__", lambda _, *arguments: calls.append(arguments))
    Circle(1, 2)
    assert calls == [(1, 2)]
