"""Fills, unions, differences and intersections, against winding numbers and against Shapely."""

import hashlib
import json
import math
import pickle
import random
from pathlib import Path

import pytest
from support import oracle
from support.effort import scaled
from support.oracle import shapely
from support.shapes import grid_shape, random_shape

import carom
from carom import AABB, OBB, Capsule, Circle, Compound, LimitError, Polygon, Polyline, ShapeError, fill
from carom._shapes import areas

OUTLINES = sorted((Path(__file__).parents[3] / "shared" / "cases").glob("polygons/*.json"))
OPERATIONS = ("union", "difference", "intersection")
AREAS = ("circle", "aabb", "obb", "capsule", "sector", "convex", "concave", "holed")


def winding(rings, x, y):
    edges = (edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1], strict=True))
    return sum(
        (1 if by > ay else -1)
        for (ax, ay), (bx, by) in edges
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
    )


def area(shape):
    return shape.area if shape else 0.0


def parts(shape):
    return shape.shapes if isinstance(shape, Compound) else [shape] if shape else []


def geometry(shape):
    return shapely.geometry.shape(shape) if shape else shapely.Polygon()


def scribble(rng, span, place=lambda x, y: (x, y)):
    return [
        [place(rng.randint(0, span), rng.randint(0, span)) for _ in range(rng.randint(3, 10))]
        for _ in range(rng.randint(1, 3))
    ]


def test_examples():
    square, inner = [(0, 0), (6, 0), (6, 6), (0, 6)], [(2, 2), (4, 2), (4, 4), (2, 4)]
    assert fill([square, inner]).area == fill([square, inner[::-1]], "nonzero").area == 32
    assert fill([square, inner], "nonzero") == fill([square * 3]) == Polygon(square)
    assert fill([]) is fill([[]]) is fill([square[:2]]) is fill([square, square]) is None
    left, right = AABB(0, 0, 3, 6), AABB(3, 0, 3, 6)
    assert left.union(right) == Polygon(square)
    assert left.intersection(right) is left.difference(left) is None
    assert [part.area for part in Polygon(square).difference(AABB(2, -1, 1, 9)).shapes] == [12, 18]
    assert left.difference(Circle((1, 1), 0)).area == 18
    assert carom.World().add(left, (1, 0)).intersection(right).area == 6


def test_an_island_in_a_hole_has_its_own_hole():
    nested = fill([AABB(k, k, 20 - 2 * k, 20 - 2 * k).outline()[0] for k in range(5)])
    assert [(part.area, len(part.holes)) for part in nested.shapes] == [(76, 1), (60, 1), (144, 0)]


@pytest.mark.parametrize(
    ("angle", "noise", "offset"), [(0, 0, 0), (0.3, 0, 0), (1e-15, 0, 1e3), (0, 1e-14, 0), (0.3, 1e-14, 1e7)]
)
def test_scribbles_on_small_grids(angle, noise, offset):
    for seed in range(scaled(150, 4)):
        rng = random.Random(seed)
        span = rng.choice((2, 3, 6))

        def place(x, y, rng=rng):
            return tuple(
                v + offset + rng.uniform(-3, 3) * noise * (1 + offset) for v in carom.Vec2(x, y).rotated(angle)
            )

        first, second = scribble(rng, span, place), scribble(rng, span, place)
        a, b = fill(first), fill(second, "nonzero")
        points = [place(rng.uniform(0, span), rng.uniform(0, span)) for _ in range(10)]
        in_a, in_b = {p for p in points if winding(first, *p) % 2}, {p for p in points if winding(second, *p)}
        results = [(a, in_a), (b, in_b)]
        if a and b:
            rest, shared = a.difference(b), a.intersection(b)
            results += [(a.union(b), in_a | in_b), (rest, in_a - in_b), (shared, in_a & in_b)]
            results += [(rest.union(shared), in_a), (rest.intersection(shared), set())] if rest and shared else []
        for shape, expected in results:
            assert {p for p in points if shape and shape.contains_point(p)} == expected, seed
            assert noise or all(Polygon(part.points, part.holes) == part for part in parts(shape)), seed
            assert noise or geometry(shape).is_valid, seed


@pytest.mark.parametrize("make", [grid_shape, random_shape])
def test_every_kind_against_shapely(make):
    for seed in range(scaled(150, 8)):
        rng = random.Random(seed)
        a, b = make(rng, rng.choice(AREAS)), make(rng, rng.choice(AREAS))
        first, second = oracle.geometry(a), oracle.geometry(b)
        error = (first.length + second.length) * (0.01 + oracle.arc_error(a, b)) if oracle.arc_error(a, b) else 1e-9
        for operation in OPERATIONS:
            found, expected = getattr(a, operation)(b, tolerance=0.01), getattr(first, operation)(second)
            assert abs(area(found) - expected.area) <= error, (seed, operation)
            assert pickle.loads(pickle.dumps(found)) == found


def test_a_thick_polyline_is_its_buffer():
    for seed in range(scaled(60, 4)):
        rng = random.Random(seed)
        line = Polyline(scribble(rng, 5)[0], rng.random() < 0.5, rng.choice((0.5, 1, 4)))
        expected = oracle.geometry(line)
        assert (geometry(line.union(line, tolerance=0.002)) ^ expected).area < 0.002 * expected.length, seed


def test_arcs_are_within_tolerance():
    assert set(Circle((3, 4), 10).union(Circle((3, 4), 1)).points) == set(Polygon.ellipse((3, 4), 10, 10).points)
    fine = Capsule((0, 0), (5, 0), 10).intersection(AABB(-99, -99, 199, 199), tolerance=1e-3)
    assert fine.contains(Capsule((0, 0), (5, 0), 10 - 1e-3)) and not fine.contains(Capsule((0, 0), (5, 0), 10 - 5e-4))


def test_a_shape_cut_again_and_again_by_the_same_cutters_stays_the_same():
    rng = random.Random(1)
    cutters = [OBB((rng.uniform(0, 9), rng.uniform(0, 9)), 4, 1, rng.uniform(0, 3)) for _ in range(8)]
    once = AABB(0, 0, 9, 9).difference(Compound(cutters))
    again = once
    for cutter in cutters * 2:
        again = again.difference(cutter)
        assert again.intersection(cutter) is None
    assert list(map(len, again.outline())) == list(map(len, once.outline()))


@pytest.mark.parametrize("path", OUTLINES[: scaled(None, 1)], ids=lambda path: path.stem)
def test_real_outlines(path):
    rings = json.loads(path.read_text())["rings"]
    a, first = fill(rings), shapely.make_valid(shapely.Polygon(rings[0], rings[1:]))
    assert a.area == pytest.approx(first.area, rel=1e-12)
    for b in a, a.rotated(0.4), a.rotated(1e-13), a.flipped(x=True):
        for operation in OPERATIONS:
            found, expected = geometry(getattr(a, operation)(b)), getattr(first, operation)(geometry(b))
            assert found.area == pytest.approx(expected.area, abs=1e-10 * first.area)


def test_many_edges_through_one_point():
    count = scaled(200, 12)
    spokes = [carom.Vec2(1, 0).rotated(math.pi * k / count) for k in range(count)]
    fan = fill([[spokes[k], spokes[k + 1], -spokes[k + 1], -spokes[k]] for k in range(0, count, 2)], "nonzero")
    assert len(fan.shapes) == count
    assert fan.area == pytest.approx(count * math.sin(math.pi / count) / 2)


def test_every_build_gives_the_same_bits():
    rng = random.Random(5)
    shape = fill([[(rng.random(), rng.random()) for _ in range(30)]]).difference(Circle((0.5, 0.5), 0.2))
    assert hashlib.sha256(repr(shape).encode()).hexdigest()[:16] == "6f4d5c13016278fe"


def test_a_compound_counts_a_shared_part_once():
    pair = Compound([AABB(0, 0, 4, 2), AABB(0, 0, 2, 2), carom.Segment((0, 0), (9, 9))])
    assert (pair.area, pair.center) == (8, (2, 1))
    assert Compound([Circle((0, 0), 1), Circle((2, 0), 1)]).area == 2 * math.pi
    lens = 2 * math.pi / 3 - math.sqrt(3) / 2
    assert Compound([Circle((0, 0), 1), Circle((1, 0), 1)]).area == pytest.approx(2 * math.pi - lens, rel=1e-4)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: fill([(0, 0), (4, 0), (0, 3)]), TypeError, r"rings\[0\].*pass \[points\]"),
        (lambda: fill("M0 0"), TypeError, "rings must be"),
        (lambda: fill([[(0, 0), (1, math.nan)]]), ShapeError, r"rings\[0\]\[1\]"),
        (lambda: fill([], "even-odd"), ValueError, 'rule must be "evenodd"'),
        (lambda: fill(iter(list, None)), LimitError, "more than 99 corners"),
        (lambda: fill([[(k % 2, k * 7 % 40) for k in range(40)]]), LimitError, "cross more than 99 times"),
        (lambda: AABB(0, 0, 1, 1).union(carom.Segment((0, 0), (1, 1))), ShapeError, "other must have an area"),
        (lambda: AABB(0, 0, 1, 1).union((1, 1)), TypeError, "other must be a shape"),
        (lambda: Circle((0, 0), 1).union(Circle((0, 0), 1), tolerance=0), ShapeError, "tolerance must be more than 0"),
        (lambda: Circle((0, 0), 1).union(Circle((0, 0), 1), tolerance=1e-20), LimitError, "tolerance=1e-20"),
    ],
)
def test_bad_input(monkeypatch, call, error, words):
    monkeypatch.setattr(areas, "MAX_CORNERS", 99)
    monkeypatch.setattr(areas, "MAX_CROSSINGS", 99)
    with pytest.raises(error, match=words):
        call()
