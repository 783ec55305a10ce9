"""The grid cuts its cells thinner for long floors and walls."""

import random

import pytest
from support.effort import scaled

from carom import AABB, World


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("thickness", [0, 16])
@pytest.mark.parametrize("count", [20, 150])
def test_queries_and_rays_among_long_boxes_agree_with_brute_force(upright, thickness, count):
    rng, worlds = random.Random(count), (World(index="grid"), World(index="brute"))

    def turned(x, y):
        return (y, x) if upright else (x, y)

    for _ in range(count):
        box = AABB(*turned(rng.randrange(-3, 3) * 800, rng.randrange(-99, 99) * 16), *turned(2000, thickness))
        for world in worlds:
            world.add(box, static=True)
    for _ in range(scaled(600, 100)):
        start, end = (turned(rng.randrange(-30, 40) * 100, rng.randrange(-200, 200) * 8) for _ in range(2))
        met, crossed = [], []
        for world in worlds:
            met.append([found.id for found in world.query(AABB(*start, 8, 24))])
            crossed.append([hit.collider.id for hit in world.raycast_all(start, end)])
        assert (met[0], crossed[0]) == (met[1], crossed[1])
