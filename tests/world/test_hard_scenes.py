"""Scenes that break naive indexes. Each runs under caps on memory and processor time, so a blow-up fails."""

import pytest
from support.effort import FULL
from support.worlds import needs_processes, run_script

pytestmark = [needs_processes, pytest.mark.skipif(not FULL, reason="long runs under a memory cap")]

PRELUDE = """
import math, random
from array import array
from carom import *
world, disc = World({index!r}), Circle((0, 0), 6)
def lattice(count, step=20):
    side = math.isqrt(count) + 1
    return world.add_many(disc, array("d", [v for k in range(count) for v in (k % side * step, k // side * step)]))
def count():
    return len(world.pair_buffer()) // 2
"""
SCENES = {
    "pile": """
world.add_many(Polygon.regular((0, 0), 5, 6), [7] * 3000)
assert count() == 1500 * 1499 // 2
""",
    "pile past the limit": """
batch = world.add_many(Capsule((0, 0), (9, 0), 1), [7] * 200_000)
try:
    world.step()
except LimitError:
    batch.enabled = [k < 3 for k in range(100_000)]
assert count() == len(list(world.step().entered())) == 3
""",
    "pile that cannot pair": """
batch = world.add_many(disc, [7] * 200_000, layer=1, mask=2)
assert count() == 0
world.add(disc, layer=2)
assert count() == 100_000
for _ in range(5):
    batch.place([8] * 10_000, rows=range(5000), angles=[random.random()] * 5000)
    assert count() == 100_000
""",
    "stray": """
lattice(100_000)
stray = world.add(disc, (1e11, -1e11))
assert count() == 0 and world.nearest(stray)[0][0].id == 316
assert world.raycast((-1e11, 0), (1e11, 0)).collider.id == 0
assert world.raycast((-1e11, 10), (1e11, 10)) is None
assert world.raycast((1e11, 1e11), (1e11, -1e11)).collider is stray
""",
    "two far crowds": """
places = [v for k in range(50_000) for v in (k % 200 * 11, k // 200 * 20)]
world.add_many(disc, places + [v + 9e11 for v in places])
assert count() == 2 * 250 * 199
""",
    "giant": """
lattice(100_000)
giant = world.add(Circle((0, 0), 1e6))
assert count() == 100_000
giant.x += 1
assert count() == len(world.query(giant)) == 100_000
""",
    "diagonals": """
world.add_many(Segment((0, 0), (1e4, 1e4)), [v for k in range(4000) for v in (k, -k)])
world.add(Segment((0, 5000), (9000, -4000)))
assert count() == 4000
""",
    "a million": """
lattice(1_000_000, 11)
assert count() == 2 * 1_000_000 - 1001 - 1000
assert len(world.query_point((5.5, 0))) == 2
""",
    "outline": """
turns = [k * math.tau / 100_000 for k in range(100_000)]
world.add(Polygon([(r * math.cos(a), r * math.sin(a)) for a in turns for r in [9000 + 50 * math.sin(900 * a)]]))
lattice(10_000)
assert count() == 10_000 and world.raycast((-1e4, 0), (0, 0)).collider.id == 0
""",
}


@pytest.mark.parametrize("index", ["grid", "quadtree"])
@pytest.mark.parametrize("scene", SCENES)
def test_hard_scene(scene, index):
    assert run_script(PRELUDE.format(index=index) + SCENES[scene] + "print('ok')", memory=4 << 30, seconds=30) == "ok"


def test_auto_is_the_grid_in_any_but_a_tiny_world():
    assert run_script(PRELUDE.format(index="auto") + "lattice(25); count(); print(world.stats.index)") == "grid"


def test_too_many_colliders_are_refused_before_any_is_made():
    script = """
try:
    world.add_many(disc, array("d", [0]) * 20_000_002)
except LimitError as error:
    print(len(world), error)
"""
    assert run_script(PRELUDE.format(index="auto") + script, memory=1 << 30, seconds=10).startswith(
        "0 adding 10,000,001"
    )


@pytest.mark.parametrize("index", ["grid", "quadtree"])
def test_running_out_of_memory_leaves_the_world_usable(index):
    script = """
world.max_pairs = 10**9
pile = world.add_many(disc, [0] * 40_000)
for call in world.step, lambda: world.add_many(disc, array("d", [0]) * 18_000_000):
    try:
        call()
    except MemoryError:
        print("refused", len(world))
pile.enabled = [k < 4 for k in range(20_000)]
print(count(), world.add(disc).id)
"""
    printed = run_script(PRELUDE.format(index=index) + script, memory=900 << 20)
    assert printed.split("\n") == ["refused 20000", "refused 20000", "6 20000"]


RESIDENT = """
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * 4096
"""


def test_a_hundred_thousand_colliders_take_under_40_mb():
    script = """
places = array("d", [random.uniform(0, 9500) for _ in range(200_000)])
before = resident()
batch = world.add_many(disc, places)
count()
print(resident() - before)
"""
    assert int(run_script(PRELUDE.format(index="auto") + RESIDENT + script)) < 40e6


def test_a_million_frames_of_adding_and_removing_leave_memory_flat():
    script = """
lattice(30)
for frame in range(1_000_000):
    if frame == 50_000:
        before = resident()
    bullet = world.add(disc, (frame % 99, 5), fast=frame % 50 == 0, layer=1 + frame % 64 * 2, data=[frame])
    world.step()
    world.remove(bullet)
print(resident() - before)
"""
    assert int(run_script(PRELUDE.format(index="auto") + RESIDENT + script)) < 1e6
