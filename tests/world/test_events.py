import enum
import gc
import random
import weakref

import pytest
from support.effort import scaled
from support.worlds import each_index, every_pair, ids, scatter

from carom import ALL, Circle, Schedule, World

DISC = Circle((0, 0), 1)


class Layer(enum.IntFlag):
    BULLET, ROCK, SHIP = 1, 2, 4


@each_index
@pytest.mark.parametrize("schedule", [None, Schedule(3, 0)], ids=repr)
def test_events_are_the_differences_between_steps(index, schedule):
    rng, world = random.Random(8), World(index, schedule)
    scatter(rng, world, 50, 70)
    before, history = set(), []
    for _ in range(scaled(40, 5)):
        for collider in rng.sample(list(world), rng.choice([0, 2, 30])):
            collider.position += (rng.uniform(-3, 3), rng.uniform(-3, 3))
        if rng.random() < 0.4:
            world.remove(rng.choice(list(world)))
            scatter(rng, world, 1, 70)
            rng.choice(list(world)).enabled ^= True
        if rng.random() < 0.3:
            world.pairs()
        now = set(ids(every_pair(world)))
        history.append((world.step(), before, now))
        before = now
    for events, before, now in history:
        assert ids(events.entered(all=True)) == sorted(now - before)
        assert ids(events.stayed(all=True)) == sorted(now & before)
        assert ids(events.touching(all=True)) == sorted(now)
        assert ids(events.exited()) == sorted(before - now)


def test_a_removed_or_disabled_collider_is_not_offered_again():
    world = World()
    rocks = [world.add(DISC, (0.1 * k, 0), layer=Layer.ROCK, mask=~Layer.ROCK) for k in range(3)]
    bullets = [world.add(DISC, layer=Layer.BULLET, mask=Layer.ROCK) for _ in range(2)]
    events, seen = world.step(), []
    for bullet, rock in events.entered(Layer.BULLET, Layer.ROCK):
        seen.append((bullet, rock))
        world.remove(bullet)
        rock.enabled = False
    assert seen == [(bullets[0], rocks[0]), (bullets[1], rocks[1])]
    assert len(list(events.entered(all=True))) == len(list(world.step().exited())) == 6


def test_an_exit_goes_by_the_layers_at_the_last_overlap():
    world = World()
    ship, rock = world.add(DISC, layer=Layer.SHIP), world.add(DISC, layer=Layer.ROCK, mask=Layer.SHIP)
    world.step()
    ship.layer = Layer.BULLET
    events = world.step()
    assert list(events.exited(Layer.ROCK, Layer.SHIP)) == [(rock, ship)]
    assert list(events.exited(Layer.BULLET, ALL)) == []


def test_ids_of_events():
    pytest.importorskip("numpy")
    world = World()
    world.add(DISC)
    rock = world.add(DISC, layer=2)
    events = world.step()
    assert (events.entered_ids(2, 1).tolist(), events.exited_ids().shape) == ([[1, 0]], (0, 2))
    rock.x = 9
    assert world.step().exited_ids().tolist() == [[0, 1]]


def test_a_removed_colliders_data_is_let_go():
    class Bullet:
        pass

    world, bullet = World(), Bullet()
    world.add(DISC)
    collider, watched = world.add(DISC, data=bullet, fast=True), weakref.ref(bullet)
    world.step()
    collider.x = 0.5
    world.step()
    world.remove(collider)
    world.step()
    del bullet, collider
    gc.collect()
    assert watched() is None


@pytest.mark.parametrize("head_start", range(3))
def test_a_schedule_delays_only_slow_colliders_and_by_no_more_than_it_says(head_start):
    world = World(schedule=Schedule(every=3, slow=0.5))
    for y in 0, 10:
        world.add(DISC, (0, y))
    slow, quick = world.add(DISC, (2.05, 0)), world.add(DISC, (2.9, 10))
    for _ in range(head_start + 1):
        world.step()
    slow.x, quick.x = 1.95, 1.9
    entered = [ids(world.step().entered()) for _ in range(3)]
    assert (1, 3) in entered[0]
    assert [(0, 2) in pairs for pairs in entered] == [step == 2 - head_start for step in range(3)]


def test_a_schedule_never_delays_pairs_or_changes_other_than_moves():
    world = World(schedule=Schedule(every=100, slow=5))
    a, b = world.add(DISC), world.add(DISC, (2.1, 0))
    world.step()
    b.x = 1.9
    assert (world.pairs(), list(world.step().entered())) == ([(a, b)], [])
    c = world.add(DISC, (-1, 0))
    assert list(world.step().entered()) == [(a, c)]
    world.schedule = None
    assert list(world.step().entered()) == [(a, b)]
