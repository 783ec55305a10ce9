"""Polygons that Tiled lets people draw and Polygon refuses, against the even-odd rule in exact fractions."""

import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest
from map_files import objects, polygon, write_map
from support.effort import scaled

from carom import Polyline, tiled


def mended(folder, points, words, **attributes):
    with pytest.warns(tiled.LevelWarning, match=f"layer 'things', object 7 'odd': the polygon {words}") as caught:
        (item,) = tiled.load(write_map(folder, objects(polygon(*points, id=7, name="odd", **attributes))))
    assert caught[0].filename == __file__
    return item.shape


def is_filled(points, x, y):
    exact = [(Fraction(a), Fraction(b)) for a, b in [*points, points[0]]]
    x, y = Fraction(x), Fraction(y)
    sides = pairwise(exact)
    return sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides) % 2


def test_a_bow_tie_is_two_triangles(tmp_path):
    left, right = mended(tmp_path, [(0, 0), (4, 4), (4, 0), (0, 4)], "crosses itself").shapes
    assert (set(left.points), set(right.points)) == ({(0, 0), (2, 2), (0, 4)}, {(4, 0), (2, 2), (4, 4)})


def test_a_loop_inside_is_a_hole(tmp_path):
    outside, inside = [(0, 0), (9, 0), (9, 9), (0, 9), (0, 0)], [(3, 3), (6, 3), (6, 6), (3, 6), (3, 3)]
    shape = mended(tmp_path, outside + inside, "crosses itself")
    assert (shape.area, len(shape.holes)) == (72, 1)


@pytest.mark.parametrize(
    "points",
    [
        [(1, 1)],
        [(0, 0), (5, 5)],
        [(0, 0), (2, 1), (6, 3)],
        [(0, 0), (4, 0), (4, 4), (4, 0)],
        [(0, 0), (4, 0), (0, 4)] * 2,
    ],
)
def test_no_area_gives_the_outline(tmp_path, points):
    assert mended(tmp_path, points, "has no area") == Polyline(points, closed=True)
    assert type(mended(tmp_path, points, "has no area", rotation=31.7, x=100.1)) is Polyline


@pytest.mark.filterwarnings("ignore::carom.tiled.LevelWarning")
@pytest.mark.parametrize("step", [1, 0.1, None])
def test_scribbles_are_filled_even_odd(tmp_path, step):
    for seed in range(scaled(80, 25)):
        rng = random.Random(seed)
        size = 5 * (step or 1)
        values = [rng.randint(0, 5) * step if step else rng.uniform(0, 5) for _ in range(2 * rng.randint(4, 12))]
        points = list(zip(values[::2], values[1::2], strict=True))
        rotation = rng.choice([0, 33])
        (item,) = tiled.load(write_map(tmp_path, objects(polygon(*points, rotation=rotation))))
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        for _ in range(25):
            x, y = rng.uniform(0, size), rng.uniform(0, size)
            assert item.shape.contains_point((x * cos - y * sin, x * sin + y * cos)) == is_filled(points, x, y), seed
