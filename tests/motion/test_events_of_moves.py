"""Everything that a move met gives an event, and a collider that is enabled again starts afresh."""

import copy
import pickle

import pytest
from support.drivers import each_driver, each_side
from support.running import BOX, UP, each_body
from support.worlds import ids

from carom import AABB, Capsule, Circle, Compound, Mover, Point, Schedule, Segment, Vec2, World

BALL = Circle((0, 0), 2)


def others(pairs, own):
    return [b if a is own else a for a, b in pairs]


@each_driver
@each_side
@pytest.mark.parametrize("shape", [BALL, AABB(-2, -2, 4, 4), Point((0, 0)), Capsule((0, -1), (0, 1), 2)])
def test_a_bounce_and_a_sensor_on_the_way_enter_in_the_order_met(driver, side, shape):
    world = World()
    wall = world.add(AABB(50, -50, 10, 100).flipped(x=side < 0, pivot=(0, 0)), static=True)
    late, coin = (world.add(Circle((side * x, 0), 1), sensor=True) for x in (-20, 30))
    ball = driver(world, shape, bounce=1)
    ball.move((side * 130, 0))
    assert others(world.step().entered(), ball.collider) == [coin, wall, late]
    assert ball.collider.contact(wall).normal == (-side, 0)
    assert others(world.step().exited(), ball.collider) == [wall, late, coin]
    assert ball.collider.contact(wall) is None


@each_driver
def test_what_does_not_block_is_crossed_too(driver):
    world = World()
    ghost = world.add(AABB(-9, -30, 18, 2), layer=2)
    ledge = world.add(AABB(-9, -60, 18, 2), static=True, one_way=UP)
    world.add(AABB(-9, -70, 18, 2), layer=4, mask=0)
    body = driver(world, BALL, blocked_by=1)
    assert body.move((0, -100)).position == (0, -100)
    assert others(world.step().entered(), body.collider) == [ghost, ledge]


def test_a_mover_that_follows_another_closely_does_not_touch_it():
    world = World()
    rear, front = (Mover(world.add(BALL, (x, 0)), blocked_by=0) for x in (0, 5))
    for _ in range(3):
        rear.move((3, 0))
        front.move((3, 0))
        assert not list(world.step().touching())


@each_driver
def test_events_outlast_any_number_of_moves_and_a_turn_or_a_teleport(driver):
    world = World()
    coins = [world.add(Circle((10 * k + 5, 0), 1), sensor=True, static=True) for k in range(300)]
    wall = world.add(AABB(3000, -9, 5, 18), static=True)
    body = driver(world, BALL, bounce=1)
    for _ in range(300):
        body.move((10, 0))
    for k in range(1500):
        body.move((-0.5 if k % 2 else 0.5, 0))
    body.collider.flip_x = True
    body.collider.teleport((0, 100))
    assert others(world.step().entered(), body.collider) == [*coins, wall]


def test_a_fast_mover_keeps_its_whole_path_for_its_children():
    world = World()
    hero = Mover(world.add(BALL))
    world.add(Circle((0, 0), 1), (0, 9), parent=hero.collider, fast=True, sensor=True)
    apple = world.add(Circle((50, 9), 1))
    hero.move((100, 0))
    hero.move((0, -100))
    for k in range(1500):
        hero.move((1 if k % 2 else -1, 0))
    assert ids(world.step().entered()) == [(1, apple.id)]


def test_a_breakout_that_reads_events_breaks_each_brick_that_it_hits():
    world = World()
    for wall in AABB(-10, -10, 10, 220), AABB(200, -10, 10, 220), AABB(0, -10, 200, 10), AABB(0, 200, 200, 10):
        world.add(wall, static=True)
    for column in range(10):
        for row in range(3):
            world.add(AABB(20 * column, 20 + 10 * row, 20, 10), layer=2, static=True)
    ball, velocity, broken = Mover(world.add(BALL, (100, 150), layer=4), bounce=1), Vec2(7, -9), 0
    for _ in range(400):
        move = ball.move(velocity)
        velocity = move.deflect(velocity)
        bricks = [brick for brick, _ in world.step().entered(2, 4)]
        hit = list(dict.fromkeys(hit.collider for hit in move.hits if hit.collider.layer == 2))
        assert bricks[: len(hit)] == hit and all(brick.overlaps(ball.collider) for brick in bricks[len(hit) :])
        world.remove(bricks)
        broken += len(bricks)
    assert broken > 8


@each_driver
@pytest.mark.parametrize(("x", "order"), [(4, [1, 0]), (-4, [0, 1]), (0, [0, 1]), (5, [1]), (-5, [0])])
@pytest.mark.parametrize("bounce", [0, 1])
def test_solids_that_are_hit_at_once_are_all_reported_with_the_most_contact_first(driver, x, order, bounce):
    world = World()
    world.add(AABB(-20, -30, 20, 10), static=True)
    world.add(Compound([AABB(0, -30, 3, 10), AABB(3, -30, 17, 10)]), static=True)
    ball = driver(world, AABB(-5, -5, 10, 10), (x, 0), bounce=bounce)
    assert ball.move((0, -25)).hit_ids == order
    assert [brick.id for brick in others(world.step().entered(), ball.collider)][: len(order)] == order


def test_two_bricks_at_once_turn_a_ball_back_once():
    world = World()
    bricks = [world.add(AABB(x, -30, 20, 10), static=True) for x in (-20, 0)]
    move = Mover(world.add(Circle((0, 0), 5)), bounce=1).move((0, -25))
    assert ([hit.collider for hit in move.hits], move.deflect((0, -25))) == (bricks, (0, 25))


@each_body
def test_a_hit_on_a_conveyor_has_its_motion_and_gives_none_to_the_velocity(body):
    world = World()
    world.add(AABB(-50, 1, 100, 10), static=True, surface_motion=(2, 0))
    move = Mover(world.add(body), up=UP).move((1, 3))
    assert (move.hits[0].surface_motion, move.deflect((1, 3))) == ((2, 0), (1, 0))
    assert pickle.loads(pickle.dumps(move)).deflect((1, 3)) == (1, 0)


@pytest.mark.parametrize("schedule", [False, True])
@pytest.mark.parametrize("fast", [False, True])
def test_pooled_bullets_lose_no_hit(fast, schedule):
    world = World(schedule=Schedule(3, 1) if schedule else None)
    world.add(Circle((30, 0), 8))
    pool, entries, exits = [world.add(BALL, fast=fast, enabled=False) for _ in range(3)], 0, 0
    for _ in range(10):
        bullet = next(bullet for bullet in pool if not bullet.enabled)
        bullet.teleport((0, 0))
        bullet.enabled = True
        bullet.x += 50 if fast else 30
        events = world.step()
        exits += len(list(events.exited()))
        assert not list(events.stayed())
        for _, bullet in events.entered():
            bullet.enabled, entries = False, entries + 1
    assert (entries, exits) == (10, 9)


@pytest.mark.parametrize("how", ["itself", "parent", "batch"])
@pytest.mark.parametrize("stored", [lambda world: world, copy.deepcopy])
def test_old_pairs_exit_and_new_ones_enter(how, stored):
    world = World()
    world.add(AABB(-9, -9, 18, 18), static=True)
    parent = world.add(Point((99, 99)))
    batch = world.add_many(BALL, [(0, 0)], parent=parent)
    for _ in range(5):  # until the pair sleeps
        world.step()
    snapshot = world.snapshot()
    for on in False, True:
        {"itself": batch[0], "parent": parent, "batch": batch}[how].enabled = on
    twin = stored(world)
    events = twin.step()
    for read in events, pickle.loads(pickle.dumps(events)):
        assert (ids(read.exited()), ids(read.entered()), ids(read.stayed())) == ([(0, 2)], [(0, 2)], [])
    assert ids(twin.step().stayed()) == [(0, 2)]
    world.restore(snapshot)
    assert ids(world.step().stayed()) == [(0, 2)]


@each_driver
def test_what_a_mover_met_before_it_was_disabled_is_forgotten(driver):
    world = World()
    world.add(Segment((9, -9), (9, 9)), static=True)
    ball = driver(world, BALL, bounce=1)
    ball.move((20, 0))
    ball.collider.enabled = False
    ball.collider.enabled = True
    assert not list(world.step().touching())


@each_driver
@pytest.mark.parametrize("stored", [lambda both: both, copy.deepcopy, lambda both: pickle.loads(pickle.dumps(both))])
def test_a_box_that_walks_off_another_exits_at_once(driver, stored):
    world = World()
    world.add(AABB(0, 0, 8, 8))
    walker = driver(world, AABB(0, -8, 8, 8), up=UP)
    walker.move((6, 1))
    assert ids(world.step().entered()) == [(0, 1)]
    world, walker = stored((world, walker))
    walker.move((6, 1))
    assert ids(world.step().exited()) == [(0, 1)]


@pytest.mark.parametrize("far_moves", [False, True])
def test_a_far_box_changes_no_event_of_a_crowd(far_moves):
    world = World()
    world.add(AABB(-10, -50, 10, 100), static=True)
    far, crowd = world.add(BOX, (500, 0)), world.add_many(Circle((0, 0), 4), [(4, 0), (4, 0)], layer=2, mask=1)
    crowd.move((0, 0))
    world.step()
    far.x += far_moves
    crowd.separate()
    touching = [b for _, b in world.step().touching()]
    assert touching == [member for member in crowd if member.x == 4] and len(touching) == 1
