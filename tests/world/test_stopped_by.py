"""A fast collider meets nothing after a static solid, or its first impact on the layers that are named instead."""

import pickle
import random

import pytest
from support.effort import scaled
from support.worlds import ids

from carom import AABB, ALL, Circle, Mover, Point, Polyline, World

BULLET, ENEMY, WALL = 1, 2, 4


def shooting_range(walls, enemies):
    world = World()
    bullet = world.add(Point((0, 0)), layer=BULLET, fast=True)
    for x in walls:
        world.add(AABB(x, -5, 2, 10), layer=WALL, static=True)
    targets = [world.add(AABB(x, -1, 1, 2), layer=ENEMY, mask=BULLET) for x in enemies]
    world.step()
    bullet.x = 128
    return world, bullet, targets


def test_a_wall_shields_what_is_behind_it():
    world, bullet, (far, level, near, nearest) = shooting_range([64, 90], [80, 64, 32, 16])
    events = world.step()
    hit = [(bullet, nearest), (bullet, near), (bullet, level)]
    assert list(events.entered(BULLET, ENEMY, stopped_by=0)) == [*hit, (bullet, far)]
    assert list(events.entered(BULLET, ENEMY)) == hit
    assert list(events.entered(BULLET, ENEMY, stopped_by=WALL)) == hit
    assert list(events.entered(ENEMY, BULLET, stopped_by=WALL)) == [pair[::-1] for pair in hit]
    assert ids(events.entered(BULLET, WALL, stopped_by=WALL)) == [(0, 1)]
    assert list(events.entered(BULLET, ALL, stopped_by=WALL | ENEMY)) == hit[:1]
    world.get(1).layer = 8
    world.remove(world.get(1))
    world.step()
    for later in events, pickle.loads(pickle.dumps(events)):
        assert ids(later.entered(BULLET, ENEMY, stopped_by=WALL)) == ids(later.entered(BULLET, ENEMY)) == ids(hit)
    with pytest.raises(TypeError, match="stopped_by must be an int"):
        world.step().entered(stopped_by="walls")


def test_entered_ids_takes_it_too():
    pytest.importorskip("numpy")
    world, bullet, (_, near) = shooting_range([64], [80, 32])
    assert world.step().entered_ids(BULLET, ENEMY, stopped_by=WALL).tolist() == [[bullet.id, near.id]]


def test_a_collider_that_is_not_fast_is_never_stopped():
    world, bullet, (enemy,) = shooting_range([], [32])
    second = world.add(Point((0, 0)), (-64, 0), layer=BULLET, mask=ENEMY, fast=True)
    second.x = 64
    assert list(world.step().entered(BULLET, ENEMY, stopped_by=BULLET)) == [(bullet, enemy), (second, enemy)]


def test_a_floor_that_is_only_grazed_stops_nothing():
    world = World()
    world.add(AABB(-10, 0, 200, 10), layer=WALL, static=True)
    runner, coin = world.add(AABB(0, -4, 2, 4), fast=True), world.add(Circle((50, -2), 1), layer=ENEMY)
    world.step()
    runner.x = 100
    events = world.step()
    assert list(events.entered(stopped_by=WALL)) == list(events.entered()) == [(runner, coin)]


def test_a_shield_that_was_stopped_sooner_stops_nothing():
    world, bullet, (enemy,) = shooting_range([], [100])
    world.add(AABB(60, -50, 9, 1), layer=WALL, static=True)
    shield = world.add(AABB(-2, -2, 4, 4), (64, -64), layer=WALL, fast=True)
    shield.y = 64
    events = world.step()
    assert events.impact(bullet, shield) is not None
    assert list(events.entered(BULLET, ALL, stopped_by=WALL)) == [(bullet, enemy)]


def test_it_agrees_with_a_ray_for_each_bullet():
    rng, world = random.Random(2), World()

    def anywhere():
        return rng.uniform(0, 200), rng.uniform(0, 200)

    for _ in range(scaled(80, 30)):
        world.add(Circle(anywhere(), rng.uniform(2, 14)), layer=rng.choice([ENEMY, WALL]), static=True)
    world.step()
    expected = set()
    for _ in range(scaled(200, 15)):
        start, end = (-20, rng.uniform(0, 200)), anywhere()
        wall, hits = world.raycast(start, end, mask=WALL), world.raycast_all(start, end, mask=ENEMY)
        bullet = world.add(Point((0, 0)), start, layer=BULLET, mask=ENEMY | WALL, fast=True)
        bullet.position = end
        expected |= {(bullet, hit.collider) for hit in hits if wall is None or hit.fraction < wall.fraction}
    events = world.step()
    assert (
        set(events.entered(BULLET, ENEMY, stopped_by=WALL))
        == expected
        < set(events.entered(BULLET, ENEMY, stopped_by=0))
    )


def rock_behind_a_wall(start, shape=None, wall=None, bullet=None):
    world = World()
    world.add(AABB(150, 0, 5, 100), **{"layer": WALL, "static": True, **(wall or {})})
    rock = world.add(Circle((200, 60), 20), layer=ENEMY)
    shot = world.add(shape or Circle((0, 0), 2), (start, 60), **{"fast": True, **(bullet or {})})
    world.step()
    return world, rock, shot


@pytest.mark.parametrize("start", [100, 148, 149, 154])
@pytest.mark.parametrize("end", [200, 300])
@pytest.mark.parametrize("stopped_by", [None, WALL])
def test_a_wall_that_is_struck_or_pressed_into_stops_a_bullet(start, end, stopped_by):
    world, _, shot = rock_behind_a_wall(start)
    shot.x = end
    events = world.step()
    world.remove(world.get(0))
    shot.fast = stopped_by is not None
    assert ids(events.entered(BULLET, ENEMY, stopped_by=stopped_by)) == ids(events.touching(BULLET, ENEMY)) == []
    assert ids(events.entered(BULLET, ENEMY, stopped_by=0)) == [(2, 1)]
    later = world.step()  # each exit has had an entry, and a bullet that the game left in the rock enters it now
    assert (ids(later.exited(BULLET, ENEMY)), ids(later.entered(BULLET, ENEMY))) == ([], [(2, 1)] * (end == 200))


@pytest.mark.parametrize(
    "options",
    [
        {"start": 157},
        {"start": 156},
        {"start": 100, "wall": {"sensor": True}},
        {"start": 100, "wall": {"static": False}},
        {"start": 100, "wall": {"one_way": (1, 0)}},
        {"start": 100, "bullet": {"sensor": True}},
    ],
    ids=repr,
)
def test_what_stops_no_bullet(options):
    world, rock, shot = rock_behind_a_wall(**options)
    shot.x = 300
    assert list(world.step().entered(BULLET, ENEMY)) == [(shot, rock)]


def test_no_bullet_slips_through_a_seam_or_the_far_side_of_a_room_that_it_touches():
    for walls in [AABB(50, -9, 9, 9), AABB(50, 0, 9, 9)], [Polyline([(0, 9), (0, -9), (50, -9), (50, 9)])]:
        world, bullet, _ = shooting_range([], [80])
        bullet.teleport((0, 0))
        for wall in walls:
            world.add(wall, layer=WALL, static=True)
        world.step()
        bullet.x = 128
        assert not list(world.step().entered(BULLET, ENEMY))


def test_a_fast_mover_meets_what_it_reaches_after_a_bounce():
    world, rock, shot = rock_behind_a_wall(170)
    Mover(shot, bounce=1, blocked_by=WALL).move((-99, 0))
    assert list(world.step().entered(BULLET, ENEMY)) == [(shot, rock)]
