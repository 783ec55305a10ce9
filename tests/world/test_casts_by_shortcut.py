"""A world casts by direct formulas where it can. They must give the very bits that the general routine gives."""

import random

import pytest
from support.effort import scaled
from support.shapes import random_shape

from carom import AABB, Circle, Compound, World


def without_collider(hit):
    return hit and hit._replace(collider=None)


@pytest.mark.parametrize("kind", ["circle", "aabb", "obb", "capsule"])
@pytest.mark.parametrize("origin", [0, 1e6])
def test_rays(kind, origin):
    rng, hits = random.Random(1), 0
    for _ in range(scaled(150, 6)):
        world = World()
        collider = world.add(random_shape(rng, kind), (origin, 0), rng.choice([0, rng.uniform(0, 7)]))
        for _ in range(20):
            start, end = ((origin + rng.uniform(-15, 15), rng.choice([0, rng.uniform(-15, 15)])) for _ in range(2))
            hit = collider.raycast(start, end)
            assert world.raycast(start, end) == hit
            hits += hit is not None
    assert hits > scaled(500, 10)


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
