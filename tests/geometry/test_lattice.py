"""Every kind against every kind on a coarse lattice, where edges and corners coincide as a rule.

Each case is also scaled and turned by round numbers, so that they coincide only to within rounding. For a long hunt,
set CAROM_LATTICE_ROUNDS to some hundreds.
"""

import math
import os

import pytest
from pytest import approx
from support import exact, laws
from support.effort import scaled
from support.shapes import KINDS, grid_point, grid_shape

from carom import AABB, Compound, Point, Polygon, Sector, Segment, Vec2, World

ROUNDS = int(os.environ.get("CAROM_LATTICE_ROUNDS") or scaled(4, 1))
CONVEX = "point", "segment", "circle", "aabb", "obb", "capsule", "convex"
every_kind = pytest.mark.parametrize("kind", KINDS)


def placements(rng, a, b):
    """Yield the two as shapes and then as colliders, after one random similarity, with its factor."""
    factor, angle = rng.choice((0.1, 0.3, 1, 1.1)), math.radians(15 * rng.choice((0, rng.randrange(24))))
    offset = Vec2(*grid_point(rng, 20)) * 0.1 - (1, 1)
    a, b = a.scaled(factor, (0, 0)), b.scaled(factor, (0, 0))
    yield *(shape.rotated(angle, (0, 0)).moved(offset) for shape in (a, b)), factor
    world, own = World(), Vec2(*grid_point(rng, 4)) * factor
    first = world.add(a, position=offset, angle=angle)
    yield first, world.add(b.moved(-own), position=offset + own.rotated(angle), angle=angle), factor


def depth_of(a, b):
    contact = a.contact(b)
    return contact.depth if contact else 0


def check_placements(rng, a, b, gap, depth):
    for first, second, factor in placements(rng, a, b):
        case = [getattr(solid, "placed", solid) for solid in (first, second)], a, b
        assert first.overlaps(second) == second.overlaps(first), case
        assert first.distance(second) == approx(gap * factor, abs=1e-9), case
        # Where two arcs are tangent, a rounding moves their crossing by its square root.
        assert (depth_of(first, second), depth_of(second, first)) == approx((depth * factor,) * 2, abs=1e-5), case


@every_kind
def test_against_exact_fractions(kind):
    for rng, other in laws.pairs_of_kinds(kind, ROUNDS):
        a, b = grid_shape(rng, kind, 4), grid_shape(rng, other, 4).moved(rng.choice([(0, 0), grid_point(rng, 3)]))
        gap, depth = exact.gap(a, b), depth_of(a, b)
        assert a.overlaps(b) == (gap == 0) and a.distance(b) == approx(gap, abs=1e-12), (a, b)
        if gap == 0 and all(
            name in CONVEX or (name == "sector" and shape.spread <= math.pi) for name, shape in ((kind, a), (other, b))
        ):
            assert depth == approx(exact.hull_depth(a, b), abs=1e-12), (a, b)
        check_placements(rng, a, b, gap, depth)


def diagonal_shape(rng, kind):
    """Return a shape on whole numbers, or a sector or box at eighths of a turn."""
    eighth = math.pi / 4
    if kind == "sector":
        return Sector.from_angles(grid_point(rng, 4), rng.randint(1, 4), *(eighth * rng.randint(-7, 7) for _ in "ab"))
    shape = grid_shape(rng, kind, 4)
    return shape.rotated(eighth * rng.randrange(8)) if kind == "obb" else shape


@every_kind
def test_against_shapely(kind):
    oracle = pytest.importorskip("support.oracle")
    for rng, other in laws.pairs_of_kinds(f"diagonal {kind}", max(1, ROUNDS // 4)):
        a, b = diagonal_shape(rng, kind), diagonal_shape(rng, rng.choice((other, "sector")))
        gap, depth = a.distance(b), depth_of(a, b)
        assert gap == approx(oracle.geometry(a).distance(oracle.geometry(b)), abs=oracle.arc_error(a, b) + 1e-9), (a, b)
        if gap < 1e-9:
            assert depth >= oracle.way_out(oracle.blocked(a, b, 1e-5, seams=False)) - 1e-3, (a, b)
        check_placements(rng, a, b, gap, depth)


@every_kind
def test_a_part_that_adds_no_point_changes_no_depth(kind):
    for rng, other in laws.pairs_of_kinds(f"parts {kind}", ROUNDS):
        a, b = grid_shape(rng, kind, 4), grid_shape(rng, other, 4)
        for _ in range(4):
            start, end = grid_point(rng, 4), grid_point(rng, 4)
            if b.contains_point(start):
                inside = other in CONVEX and b.contains_point(end) and rng.random() < 0.5
                whole = Compound([b, Segment(start, end) if inside else Point(start)])
                assert (depth_of(a, whole), depth_of(whole, a)) == approx((depth_of(a, b),) * 2, abs=1e-5), (a, whole)
                assert laws.is_deep(a, whole) == laws.is_deep(a, b), (a, whole)


def test_a_corner_on_the_side_of_a_sector():
    sector = Sector((-0.8, -0.3), 1.0, 1.5 * math.pi, math.pi / 2)
    assert sector.overlaps(Polygon([(-0.5, -0.6), (1.5, -2.6), (-2.2, -2.4)]))


def test_a_hole_that_shares_a_corner_and_two_sides_leaves_the_rest_solid():
    notched = Polygon([(0, 0), (4, 0), (4, 4), (0, 4)], [[(4, 0), (2, 0), (4, 2)]]).scaled(0.3, (0, 0))
    for x in range(-10, 10):
        for k in range(8):
            a, b = (s.rotated(k * math.pi / 4, (0, 0)).moved((x / 10, -0.8)) for s in (notched, Point((0.6, 0.6))))
            assert depth_of(a, b) == approx(0.3 * math.sqrt(2))


def test_a_point_on_a_face_makes_no_seam():
    assert Segment((2, -1), (4.5, -1)).contact(Compound([AABB(2, -1, 2, 3), Point((3, -1))])).depth == 0


def test_a_point_among_other_parts_leaves_an_exact_fit_free_and_hides_in_no_seam():
    tiles = Compound([AABB(0, 0, 1, 2), AABB(1, 0, 1, 2)])
    vice = Compound([Point((0, 1)), AABB(2, 0, 1, 2), AABB(9, 9, 1, 1)])
    assert depth_of(tiles, vice) == depth_of(vice, tiles) == 0 and not laws.is_deep(tiles, vice)
    for others in [AABB(9, 9, 1, 1)], [AABB(9, 9, 1, 1), AABB(7, 7, 1, 1)]:
        assert depth_of(tiles, Compound([Point((1, 1)), *others])) == approx(1)
