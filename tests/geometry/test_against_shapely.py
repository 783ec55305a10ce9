"""Gaps, push-outs, sweeps, measures and the check of outlines, against Shapely."""

import random

import pytest
from support import laws, oracle
from support.effort import scaled
from support.oracle import shapely
from support.shapes import KINDS, grid_point, grid_shape, random_shape

from carom import Point, Polygon, ShapeError

every_kind = pytest.mark.parametrize("kind", KINDS)


@every_kind
def test_gaps(kind):
    for rng, other in laws.pairs_of_kinds(kind, scaled(3, 1)):
        a, b = random_shape(rng, kind), random_shape(rng, other, center=(11, 3))
        expected = oracle.geometry(a).distance(oracle.geometry(b))
        assert a.distance(b) == pytest.approx(expected, abs=oracle.arc_error(a, b) + 1e-9), (a, b)


@every_kind
@pytest.mark.parametrize("make", [random_shape, grid_shape])
def test_no_shorter_move_ends_the_overlap(kind, make):
    for rng, other in laws.pairs_of_kinds(kind, 1):
        a, b = make(rng, kind, 4), make(rng, other, 6)
        if contact := a.contact(b):
            # Chords that meet at a shallow angle miss their arcs' crossing by many times their own error.
            error = 30 * oracle.arc_error(a, b) + 1e-3
            least = oracle.way_out(oracle.blocked(a, b, 1e-5, seams=False))
            assert contact.depth >= least - 1e-3, (a, b)
            if contact.depth > least + error:  # the shorter way must then run along a seam
                assert not (getattr(a, "area", 0) and getattr(b, "area", 0)), (a, b)
                assert contact.depth <= oracle.way_out(oracle.blocked(a, b, 1e-5)) + error, (a, b)


@every_kind
def test_a_sweep_stops_where_the_minkowski_difference_starts(kind):
    for rng, other in laws.pairs_of_kinds(kind, 1):
        a, b = random_shape(rng, kind, center=(-21, 0)), random_shape(rng, other)
        motion = 42, rng.uniform(-10, 10)
        entries = (oracle.entry(hull, motion) for row in oracle.differences(a, b) for hull in row)
        expected, hit = min((entry for entry in entries if entry is not None), default=2), a.sweep(motion, b)
        assert (hit.fraction if hit else 2) == pytest.approx(expected, abs=oracle.arc_error(a, b) + 1e-9), (a, b)


@every_kind
def test_measures(kind):
    rng = random.Random(kind)
    for _ in range(5):
        shape = random_shape(rng, kind, center=(30, -20))
        theirs, box, error = oracle.geometry(shape), shape.bounds, oracle.arc_error(shape) + 1e-9
        assert (box.min_x, box.min_y, box.max_x, box.max_y) == pytest.approx(theirs.bounds, abs=error)
        assert all(laws.lies_in(point, shape) for ring in shape.outline() for point in ring)
        if kind not in ("polyline", "compound"):
            assert shape.area == pytest.approx(theirs.area, rel=1e-3)
        if kind not in ("polyline", "compound", "sector"):
            assert shape.center == pytest.approx(theirs.centroid.coords[0], abs=error)


def winding(rings, point):
    """Count how often the rings go round a point, the outside for and the holes against."""
    total = 0
    for index, ring in enumerate(rings):
        edges = list(zip(ring, ring[1:] + ring[:1], strict=True))
        sign = 1 if (sum(a[0] * b[1] - a[1] * b[0] for a, b in edges) > 0) == (index == 0) else -1
        for a, b in edges:
            left = (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])
            total += sign * ((a[1] <= point[1] < b[1] and left) - (b[1] <= point[1] < a[1] and not left))
    return total


@pytest.mark.parametrize("span", [3, 5, 20])
def test_outlines_are_refused_only_if_invalid_and_filled_exactly(span):
    rng, accepted = random.Random(span), 0
    for _ in range(scaled(700, 100)):
        rings = [[grid_point(rng, span) for _ in range(rng.randint(3, 6))] for _ in range(rng.randint(1, 2))]
        if rng.random() < 0.4:
            rings.insert(0, [(0, 0), (span, 0), (span, span), (0, span)])
        try:
            polygon = Polygon(rings[0], rings[1:])
        except ShapeError:
            assert not shapely.Polygon(rings[0], rings[1:]).is_valid, rings
            continue
        accepted += 1
        lines = shapely.union_all([shapely.LineString(ring + ring[:1]) for ring in rings])
        area = 0
        for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))):
            point = face.representative_point()
            if lines.distance(point) > 1e-9:
                sample = point.coords[0]
                # The edges answer `contains_point`, and the trapezoids `touching=False`.
                assert (
                    winding(rings, sample) == polygon.contains_point(sample) == laws.is_deep(Point(sample), polygon)
                ), rings
                area += winding(rings, sample) * face.area
        assert polygon.area == pytest.approx(area), rings
    assert accepted >= 10
