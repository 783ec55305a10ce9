import copy
import itertools
import pickle
import random

import pytest
from support.worlds import each_index, every_pair, ids, scatter

from carom import AABB, Circle, Mover, RemovedError, Schedule, World

DISC = Circle((0, 0), 1)


@each_index
def test_ignored_pairs_are_left_out_through_removals_rollbacks_and_pickles(index):
    rng, world, ignored, saved = random.Random(3), World(index), set(), []
    scatter(rng, world, 24, 12)
    for _ in range(12):
        for a, b in rng.sample(list(itertools.permutations(world, 2)), 40):
            ignore = rng.random() < 0.7
            world.ignore_pair(a, b, ignore)
            (ignored.add if ignore else ignored.discard)((min(a.id, b.id), max(a.id, b.id)))
        saved.append((world.snapshot(), set(ignored)))
        world.remove(rng.choice(list(world)))
        world.pairs()
        if rng.random() < 0.5:
            snapshot, pairs = rng.choice(saved)
            world.restore(snapshot)
            ignored = set(pairs)
        expected = [pair for pair in ids(every_pair(world)) if pair not in ignored]
        assert ids(world.pairs()) == ids(world.step().touching()) == expected
    assert ids(pickle.loads(pickle.dumps(world)).pairs()) == expected


@pytest.mark.parametrize("schedule", [None, Schedule(5, 9)], ids=repr)
def test_ignoring_is_an_exit_and_undoing_it_an_entry(schedule):
    world = World(schedule=schedule)
    a, b = world.add(DISC), world.add(DISC)
    world.step()
    world.ignore_pair(a, b)
    assert list(world.step().exited()) == [(a, b)]
    world.ignore_pair(b, a, ignore=False)
    assert list(world.step().entered()) == [(a, b)]


def test_an_ignored_solid_stops_neither_a_mover_nor_a_path_nor_a_question_of_its_partner():
    world = World()
    near, far = world.add(AABB(4, -5, 1, 10)), world.add(AABB(9, -5, 1, 10))
    ball = world.add(DISC, fast=True)
    world.ignore_pair(ball, near)
    assert world.sweep(ball, (20, 0)).collider is world.nearest(ball)[0][0] is far
    assert world.raycast((0, 0), (20, 0), ignore=ball).collider is near
    assert Mover(ball).move((20, 0)).position == pytest.approx((8, 0), abs=1e-3)
    ball.teleport((4, 0))
    assert (world.query(ball), world.query(ball.placed)) == ([], [near, ball])
    ball.teleport((0, 0))
    ball.x = 20
    assert list(world.step().entered()) == [(far, ball)]


def test_removal_forgets_a_pair():
    world = World()
    a, b = world.add(DISC), world.add(DISC)
    world.ignore_pair(a, b)
    world.remove(b)
    world.ignore_pair(a, b, False)
    world.add(DISC)
    assert ids(copy.deepcopy(world).pairs()) == [(0, 2)]
    for pair in (a, b), (b, a):
        with pytest.raises(RemovedError, match="collider 1"):
            world.ignore_pair(*pair)


def test_bad_pairs_are_refused():
    world = World()
    a, b = world.add(DISC), world.add(DISC)
    for arguments, error, message in [
        ((a, a), ValueError, "two different"),
        ((a, DISC), TypeError, "b must be a Collider"),
        ((World().add(DISC), b), ValueError, "a is.*another world"),
        ((a, b, "yes"), TypeError, "ignore.*'yes'"),
    ]:
        with pytest.raises(error, match=message):
            world.ignore_pair(*arguments)
    assert world.pairs() == [(a, b)]
