import hashlib
import os
import random

import pytest
from support import playground
from support.effort import FULL
from support.worlds import needs_processes, run_script

from carom import AABB, Circle, Mover, Schedule, World

# A change here means that some answer has changed, in its last bit or more.
PINNED = "d974a2ab7cd1e2ae"


def run_hash(**options):
    world, digest = playground.build(**options), hashlib.sha256()
    for frame in range(120):
        if frame == 80:
            world.schedule = Schedule()
        digest.update(repr(playground.play(world, frame)).encode())
    return digest.hexdigest()[:16]


def crowd_hash(**options):
    """Hash frames that are large enough for threads and vector instructions."""
    rng, count = random.Random(1), 40_000
    world, digest = World(**options), hashlib.sha256()
    batch = world.add_many([playground.SHAPES[k % 11] for k in range(count)], [0.0] * (2 * count))
    for _ in range(2):
        batch.place([rng.random() * 4000 - 900 for _ in range(2 * count)], [rng.random() * 9 for _ in range(count)])
        digest.update(world.pair_buffer())
    return digest.hexdigest()


@pytest.mark.parametrize(("index", "threads"), [("auto", None), ("grid", 1), ("quadtree", 4), ("brute", 2)])
def test_a_long_mixed_run_has_the_pinned_hash(index, threads):
    assert run_hash(index=index, threads=threads) == PINNED


def test_terrain_paths_turns_balls_and_scans_have_the_pinned_hash():
    world, found = World(), []
    ground = world.add_terrain(AABB(0, 0, 120, 90).difference(AABB(5, 5, 110, 50)))
    balls, way = world.add_many(Circle((0, 0), 3), [(12 + 9 * k, 12 + k) for k in range(10)]), world.navigator(4)
    car, velocities = Mover(world.add(AABB(-6, -2, 12, 4), (60, 45)), friction=0.3), [[k - 4.5, 3] for k in range(10)]
    for frame in range(30):
        if frame % 10 == 0:
            ground.carve(Circle((30 + 2.3 * frame, 57.1), 13))
        balls.bounce(velocities, 1, 0.9)
        found += [car.move((1.3, 0.7), turn=0.2).path, way.path((10, 50), (76, 65)), list(balls.position_buffer())]
        found.append(balls.scan([0, 1, 2.5], 70).distances.tolist())
    assert hashlib.sha256(repr(found).encode()).hexdigest()[:16] == "bc2a94a342fbb097"


@needs_processes
@pytest.mark.skipif(not FULL, reason="a long run")
def test_threads_and_vector_instructions_change_nothing():
    script = f"import runpy; print(runpy.run_path({__file__!r})['crowd_hash'](threads=1))"
    plain = run_script(script, env={**os.environ, "CAROM_VECTORS": "0"})
    assert {crowd_hash(threads=1), crowd_hash(threads=4), crowd_hash(index="quadtree", threads=3)} == {plain}
