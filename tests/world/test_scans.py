"""`batch.scan` and `world.sweep_many`, against the single calls."""

import math
import random
import sys

import pytest
from support.effort import scaled
from support.shapes import grid_shape, random_shape

from carom import AABB, Circle, LimitError, Vec2, World
from carom._values import arrays


def clutter(rng, threads=1):
    world = World(threads=threads)
    for _ in range(25):
        shape = random_shape(rng) if rng.random() < 0.6 else grid_shape(rng)
        options = {"layer": rng.choice((1, 2)), "sensor": rng.random() < 0.1, "static": rng.random() < 0.5}
        world.add(shape, (rng.randint(0, 80), rng.randint(0, 80)), one_way=rng.choice([None] * 6 + [(0, 1)]), **options)
    return world


@pytest.mark.parametrize("width", [1, 7, 32, 45])
@pytest.mark.parametrize("seed", range(scaled(12, 1)))
def test_a_scan_is_a_raycast_for_each_angle(seed, width):
    rng = random.Random(seed)
    world, count = clutter(rng, 1 + seed % 2), scaled(30, 4)
    places = [(rng.randint(0, 80), rng.randint(0, 80)) for _ in range(count)]
    angles = [rng.choice((0, math.pi / 2, rng.uniform(-4, 4))) for _ in places]
    robots = world.add_many(Circle((0, 0), 2), places, angles, mask=[rng.choice((1, 2, 3)) for _ in places])
    world.add(AABB(2, -1, 4, 2), parent=robots[0])
    turns, options = [math.tau * k / width for k in range(width)], rng.choice(({}, {"mask": 2}, {"sensors": True}))
    scan = robots.scan(turns, 50, **options)
    for robot, distances, ids in zip(robots, scan.distances.tolist(), scan.ids.tolist(), strict=True):
        for turn, distance, identity in zip(turns, distances, ids, strict=True):
            end = robot.position + Vec2(50, 0).rotated(turn).rotated(robot.angle)
            hit = world.raycast(robot.position, end, ignore=robot, **({"mask": robot.mask} | options))
            assert (distance, identity) == ((hit.fraction * 50, hit.collider.id) if hit else (50, -1))


def test_rows_removed_members_and_ignored_pairs():
    world = World()
    wall = world.add(AABB(30, -50, 10, 100))
    robots = world.add_many(Circle((0, 0), 2), [(0, 0), (10, 0), (0, 20)])
    assert robots.scan([0, math.pi], 40).distances.tolist() == [[8, 40], [20, 8], [30, 40]]
    world.ignore_pair(robots[0], robots[1])
    world.remove(robots[2])
    scan = robots.scan([0], 40, rows=[2, 0])
    assert (scan.distances.tolist(), scan.ids.tolist()) == ([[40], [30]], [[-1], [wall.id]])
    none = robots.scan([], 40).ids
    assert none.tolist() == ([] if isinstance(none, memoryview) else [[], [], []])  # an empty view cannot have rows
    assert robots.scan([0] * 9, 0, rows=[0]).distances.tolist() == [[0] * 9]


@pytest.mark.parametrize("seed", range(scaled(12, 2)))
def test_sweep_many_is_a_sweep_for_each_row(seed):
    rng = random.Random(seed)
    world, shape, count = clutter(rng, 2), random_shape(rng, size=3), scaled(900, 15)
    starts = [(rng.randint(0, 80), rng.randint(0, 80)) for _ in range(count)]
    motions = [(rng.choice((0, rng.uniform(-40, 40))), rng.randint(-9, 9)) for _ in starts]
    ignored, asker = [rng.randrange(-1, 25) for _ in starts], world.add(shape, angle=seed % 2, mask=1 + seed % 3)
    found = world.sweep_many(asker, starts, motions, ignore=ignored)
    for k, (identity, fraction, normal) in enumerate(zip(*(column.tolist() for column in found), strict=True)):
        asker.position = starts[k]
        hit = world.sweep(asker, motions[k], ignore=ignored[k])
        assert (identity, fraction, normal) == (
            (hit.collider.id, hit.fraction, [*hit.normal]) if hit else (-1, 1, [0, 0])
        )


def test_one_start_or_one_motion_stands_for_all():
    world, ball = World(), Circle((0, 0), 5)
    world.add(AABB(15, -10, 10, 20))
    assert world.sweep_many(ball, (0, 0), [(40, 0), (20, 0), (0, 9)]).fractions.tolist() == [0.25, 0.5, 1]
    assert world.sweep_many(ball, [(0, 0), (5, 0)], (20, 0)).fractions.tolist() == [0.5, 0.25]
    assert world.sweep_many(ball, [], []).ids.tolist() == []


def test_they_need_no_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.setattr(arrays, "_numpy_if_any", arrays._numpy_if_any.__wrapped__)
    world = World()
    robots = world.add_many(Circle((0, 0), 2), [(0, 0), (10, 0)])
    scan = robots.scan([0, math.pi], 40)
    assert (type(scan.ids), scan.distances[1, 1], scan.ids.tolist()) == (memoryview, 8, [[1, -1], [-1, 0]])
    assert world.sweep_many(Circle((0, 0), 1), [(0, 9)], [(0, -12)]).normals.tolist() == [[0, 1]]
    assert robots.scan([], 40).distances.tolist() == []


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda world, robots: robots.scan(32, 10), TypeError, "angles must be an array or list of numbers, not 32"),
        (lambda world, robots: robots.scan([0, math.nan], 10), ValueError, r"angles\[1\] must be a finite"),
        (lambda world, robots: robots.scan([0], -1), ValueError, "reach must be 0 or more"),
        (lambda world, robots: robots.scan([0], math.inf), ValueError, "reach must be a finite"),
        (lambda world, robots: robots.scan([0], 1, rows=[5000]), ValueError, "the batch has 2000 rows"),
        (lambda world, robots: robots.scan([0] * 30_000, 1), LimitError, "scan would give more than"),
        (lambda world, robots: world.sweep_many(robots[0], [(0, 0)] * 3, [(1, 1)] * 2), ValueError, "motions has 2"),
        (lambda world, robots: world.sweep_many(None, [(0, 0)], [(1, 1)]), TypeError, "shape must be"),
    ],
)
def test_bad_input(call, error, words):
    world = World()
    with pytest.raises(error, match=words):
        call(world, world.add_many(Circle((0, 0), 1), [(0, 0)] * 2000))
    assert world.raycast((9, 9), (9, 10)) is None
