"""Many colliders on one spot. Caps on processor time and memory catch the costs that grow too fast."""

import random
from itertools import combinations

import pytest
from support.effort import FULL
from support.worlds import each_index, every_pair, needs_processes, run_script

from carom import ALL, Circle, Grid, World

long_run = pytest.mark.skipif(not FULL, reason="long runs under a memory cap")


@needs_processes
@long_run
@pytest.mark.parametrize("index", ["auto", "grid", "quadtree", "brute"])
def test_a_pile_past_the_limit_is_refused_without_testing_every_pair(index):
    """A pile on a corner of four cells lies in all four, and only one of them reports its pairs."""
    script = f"""
from carom import *
for spot in (0, 0), (7, 7), (-500.25, 300):
    for call in World.pairs, World.pair_buffer, World.step:
        world = World({index!r}, threads=2)
        world.add_many(Circle((0, 0), 6), spot * 100_000)
        try:
            call(world)
        except LimitError:
            print("refused")
"""
    assert run_script(script, memory=1 << 30, seconds=10).split() == ["refused"] * 9


@needs_processes
@long_run
def test_a_pile_takes_little_more_memory_than_its_pairs():
    script = """
from carom import *
def peak():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) * 1024
world = World()
world.add_many(Circle((0, 0), 6), [7] * 8000)
before = peak()
pairs = world.pair_buffer()
print(len(pairs) // 2, (peak() - before) / (8 * len(pairs)))
"""
    count, ratio = run_script(script, seconds=20).split()
    assert int(count) == 4000 * 3999 // 2
    assert float(ratio) < 1.9


@long_run
@each_index
@pytest.mark.parametrize("threads", [1, 2])
def test_the_pairs_of_a_pile_among_other_colliders_are_sorted(index, threads):
    np = pytest.importorskip("numpy")
    rng, world = np.random.default_rng(1), World(index, threads=threads)
    places = np.stack([100.0 + 20 * np.arange(4500), np.zeros(4500)], axis=1)
    pile = np.sort(rng.choice(4500, 1500, replace=False))
    batch = world.add_many(Circle((0, 0), 6), places)
    expected = np.stack([pile[side] for side in np.triu_indices(1500, 1)], axis=1)
    for _ in range(2):
        batch.place(rng.uniform(-4, 4, (1500, 2)), rows=pile)
        assert np.array_equal(world.pair_ids(), expected)
    batch.place(places[pile[3:]], rows=pile[3:])
    assert world.pair_ids().tolist() == [list(pair) for pair in combinations(pile[:3].tolist(), 2)]


@pytest.mark.parametrize("cell_size", [3, 8, 16])
def test_crowded_cells_report_each_pair_once(cell_size):
    rng, world = random.Random(cell_size), World(Grid(cell_size=cell_size))
    for _ in range(120):
        place, layer, mask = (rng.randint(-6, 6), rng.randint(-6, 6)), rng.choice([1, 2]), rng.choice([ALL, 1])
        world.add(Circle((0, 0), rng.choice([1, 4, 4, 90])), place, layer=layer, mask=mask)
    assert world.pairs() == every_pair(world)
