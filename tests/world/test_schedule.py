"""A schedule against a plain model of its rule, in crowds large enough for the broad phase to leave some out."""

import math
import pickle
import random

import pytest
from support.effort import scaled

from carom import AABB, Circle, Grid, LimitError, Schedule, World


def pair_set(pairs):
    return {(a.id, b.id) for a, b in pairs}


@pytest.mark.parametrize("index", ["grid", Grid(cell_size=16), "quadtree"], ids=repr)
@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (-300, 1), (9e11, 1), (0, 2**-12)][: scaled(4, 1)])
def test_each_step_tests_exactly_the_colliders_that_are_due(index, origin, unit):
    rng, count, side = random.Random(1), scaled(1200, 400), scaled(600, 350)
    shapes = [Circle((0, 0), 4 * unit), AABB(0, 0, 8 * unit, 8 * unit), AABB(0, 0, 12 * unit, 4 * unit)] * 20
    shapes = rng.choices([*shapes, AABB(0, 0, 90 * unit, unit)], k=count)
    places = [[origin + unit * rng.randrange(side) for _ in "xy"] for _ in range(count)]
    paces = rng.choices([0, 0.125, 0.25, 4], [10, 80, 4, 6], k=count)
    world, exact = World(index, Schedule(4, unit)), World("quadtree")
    batch, copy = world.add_many(shapes, places), exact.add_many(shapes, places)
    tested, expected = places, set()
    for step in range(scaled(14, 4)):
        places = [[v + unit * pace * rng.randint(-1, 2) for v in at] for at, pace in zip(places, paces, strict=True)]
        batch.place(places)
        copy.place(places)
        due = {k for k in range(count) if step % 4 == 0 or math.dist(places[k], tested[k]) >= unit}
        tested = [places[k] if k in due else tested[k] for k in range(count)]
        kept = {pair for pair in expected if due.isdisjoint(pair)}
        expected = kept | {pair for pair in pair_set(exact.pairs()) if not due.isdisjoint(pair)}
        assert pair_set(world.step().touching()) == expected


def test_a_refused_step_leaves_no_collider_due():
    world = World(schedule=Schedule(100, 1), max_pairs=1)
    a, b, c = (world.add(Circle((0, 0), 1), (x, 0)) for x in (0, 2, 9))
    world.step()
    a.x, c.x = -0.5, 1
    with pytest.raises(LimitError):
        world.step()
    c.x = 9
    assert list(world.step().touching()) == [(a, b)]
    a.x = -1
    assert list(world.step().touching()) == []


@pytest.mark.parametrize(("fast_share", "waits"), [(0.05, True), (0.5, False)])
def test_a_large_crowd_is_tested_whole_when_much_of_it_is_due(fast_share, waits):
    rng, world = random.Random(2), World(schedule=Schedule(9, 1))
    extra = [world.add(Circle((0, 0), 1), (-9 * k, -9)) for k in range(50)]
    batch = world.add_many(Circle((0, 0), 1), [(2.1 * k, 0) for k in range(1200)])
    world.step()
    for collider in extra:
        world.remove(collider)
    batch.place([(2.1 * k + 0.2 * (k == 0), 5 * (k > 1 and rng.random() < fast_share) + 0.01) for k in range(1200)])
    for one in pickle.loads(pickle.dumps(world)), world:
        assert pair_set(one.step().touching()) == (set() if waits else {(50, 51)})
