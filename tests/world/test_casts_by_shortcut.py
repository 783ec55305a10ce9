"""A world casts by direct formulas where it can. They must give the very bits that the general routine gives."""

import math
import random

import pytest
from support.effort import scaled
from support.shapes import KINDS, grid_point, grid_shape, random_shape
from support.worlds import INDEXES

from carom import AABB, Circle, Compound, Point, Polyline, Vec2, World


def without_collider(hit):
    return hit and hit._replace(collider=None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("origin", [0, 1e6])
def test_rays(kind, origin):
    rng, hits = random.Random(1), 0
    for _ in range(scaled(150, 4)):
        world, angle = World(), rng.choice([0, rng.uniform(0, 7), 10 ** rng.uniform(-15, -3)])
        collider = world.add(rng.choice([random_shape, grid_shape])(rng, kind), (origin, 0), angle)
        for _ in range(20):
            start, end = ((origin + rng.uniform(-15, 15), rng.choice([0, rng.uniform(-15, 15)])) for _ in range(2))
            hit = collider.raycast(start, end)
            assert world.raycast(start, end) == hit
            hits += hit is not None
    assert hits > scaled(100, 0) or kind == "point"


def test_rays_at_walls_that_rooms_share():
    """A shape's own `raycast` takes no shortcut."""
    rng, hits = random.Random(3), 0
    for _ in range(scaled(100, 4)):
        side, world = rng.choice([8, 0.1, 1 / 3]), World()
        corners = [(side * x, side * y) for x in range(3) for y in range(2)]
        rooms = [Polyline(AABB(x, y, side, side).outline()[0], closed=True) for x, y in rng.sample(corners, 6)]
        colliders, whole = [world.add(room) for room in rooms], Compound(rooms)
        for _ in range(20):
            start, end = ((side * rng.uniform(0, 3), side * rng.uniform(0, 2)) for _ in range(2))
            hit = world.raycast(start, end)
            assert without_collider(hit) == whole.raycast(start, end)
            if hit:
                hits += 1
                assert hit.collider == next(one for one in colliders if one.distance(Point(hit.point)) < 1e-12)
    assert hits > scaled(1000, 30)


@pytest.mark.parametrize("make", [random_shape, grid_shape])
@pytest.mark.parametrize("seed", range(scaled(60, 3)))
def test_fans_of_rays_give_the_bits_of_single_rays(make, seed):
    np = pytest.importorskip("numpy")
    rng = random.Random(seed)
    world, origin, span = World(rng.choice(INDEXES)), Vec2(rng.choice([0, 0, -3e6]), 0), rng.choice([20, 60, 200])
    for _ in range(rng.randint(1, scaled(150, 30))):
        options = {"one_way": rng.choice([None] * 9 + [(0, -1)]), "sensor": rng.random() < 0.1}
        world.add(make(rng), origin + grid_point(rng, span), rng.choice([0, 0, rng.random()]), **options)
    rays, colliders = [], list(world)
    for _ in range(scaled(12, 3)):
        own, count, first = rng.choice(colliders), rng.choice([1, 8, 31, 70]), rng.choice([0, rng.random()])
        start = rng.choice([own.position, origin + grid_point(rng, span) + (rng.choice([0, rng.random()]), 0)])
        step, length = rng.choice([math.tau / count, -0.01, 2.4]), rng.choice([5, 40, 500])
        for k in range(count):
            way = Vec2(length * rng.choice([1] * 8 + [0, 0.5]), 0).rotated(first + k * step)
            rays.append((start, start + way, own if rng.random() < 0.98 else colliders[0]))
    starts, ends, ignored = zip(*rays, strict=True)
    found = world.raycast_many(starts, ends, ignore=np.array([one.id for one in ignored]))
    for (start, end, own), *row in zip(rays, *(column.tolist() for column in found), strict=True):
        hit = world.raycast(start, end, ignore=own)
        assert row == ([hit.collider.id, hit.fraction, list(hit.normal)] if hit else [-1, 1, [0, 0]])


@pytest.mark.parametrize("size", [1, 0.1, 16.1])
def test_boxes_among_tiles(size):
    rng, hits = random.Random(2), 0

    def random_point(reach):
        return tuple(size * rng.choice([rng.randint(-reach, reach), rng.uniform(-reach, reach), 0]) for _ in range(2))

    for _ in range(scaled(150, 5)):
        tiles = [AABB(rng.randint(-4, 4) * size, rng.randint(-4, 4) * size, size, size) for _ in range(20)]
        world, whole = World(), Compound(tiles)
        for tile in tiles:
            world.add(tile)
        for _ in range(20):
            shape, motion = (
                rng.choice([AABB(*random_point(5), size, 2 * size), Circle(random_point(5), size / 2)]),
                random_point(4),
            )
            found, expected = without_collider(world.sweep(shape, motion)), shape.sweep(motion, whole)
            assert (found is None) == (expected is None)
            if found and not found.started_inside:
                hits += 1
                assert (found.fraction, found.started_inside) == (expected.fraction, False)
                alone = without_collider(shape.sweep(motion, world.sweep(shape, motion).collider))
                assert found == alone or found.normal.dot(motion) == pytest.approx(expected.normal.dot(motion))
    assert hits > scaled(300, 5)
