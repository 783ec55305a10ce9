"""Rows and stacks of movers, and the settings that games build on."""

import copy
import itertools
import pickle

import pytest
from support.effort import scaled
from support.running import BOX, GROUND, each_body, level, near, run, settled, shift

from carom import AABB, ALL, Circle, Mover, Polygon, RemovedError, World

each_order = pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)


def places(movers):
    return [mover.collider.position for mover in movers]


def play(movers, order, frames, before=lambda: None, motions=()):
    for _ in range(frames):
        before()
        for k in order:
            foreseen, was = movers[k].check(dict(motions).get(k, (0, 0.25))), places(movers)
            assert movers[k].move(dict(motions).get(k, (0, 0.25))) == foreseen
            assert foreseen.motion == near(*(foreseen.position - was[k]))


@each_order
@pytest.mark.parametrize("drift", [(0, -1), (2, -1), (-1, 3)])
def test_a_stack_rides_a_lift_in_any_order(order, drift):
    world = level(AABB(-50, 0, 100, 8))
    stack = [settled(world, BOX, (0, -20 * k)) for k in range(3)]
    play(stack, order, 30, lambda: shift([world.get(0)], drift))
    assert places(stack) == [near(30 * drift[0], 30 * drift[1] - 20 * k) for k in range(3)]
    assert [(mover.last.on_floor, mover.last.stuck, mover.last.floor_motion) for mover in stack] == [(1, 0, drift)] * 3


@each_order
def test_a_row_rides_a_platform_in_any_order(order):
    world = level(AABB(-50, 0, 100, 8))
    row = [settled(world, BOX, (10 * k, 0)) for k in range(3)]
    play(row, order, 10, lambda: shift([world.get(0)], (2, 0)), {2: (-1, 0.25)})
    assert places(row) == [(20 + 10 * k, 0) for k in range(3)]


@each_order
def test_a_push_passes_along_a_row_until_there_is_no_room(order):
    world = level(GROUND, AABB(-15, -40, 10, 40), AABB(45, -40, 10, 40))
    row = [settled(world, BOX, (10 * k, 0)) for k in range(3)]
    play(row, order, 20, lambda: shift([world.get(1)], (1, 0)))
    assert (places(row), [mover.last.stuck for mover in row]) == ([(20 + 10 * k, 0) for k in range(3)], [0, 0, 0])
    play(row, order, 3, lambda: shift([world.get(1)], (1, 0)))
    assert (places(row), [mover.last.stuck for mover in row]) == ([(20 + 10 * k, 0) for k in range(3)], [1, 0, 0])


@each_order
def test_a_stack_is_crushed_and_never_falls_through(order):
    world = level(AABB(-50, 0, 100, 8), AABB(-50, -75, 100, 10))
    stack = [settled(world, BOX, (0, -20 * k)) for k in range(3)]
    play(stack, order, 9, lambda: shift([world.get(0)], (0, -1)))
    assert (places(stack), stack[0].last.stuck) == ([(0, -5 - 20 * k) for k in range(3)], True)


@each_order
def test_a_walker_carries_its_riders_up_a_slope(order):
    world = level(GROUND, Polygon([(5, 0), (205, -100), (205, 0)]))
    stack = [settled(world, BOX, (0, -20 * k)) for k in range(3)]
    play(stack, order, 10, motions={0: (2, 0.25)})
    assert places(stack) == [near(20, -10 - 20 * k) for k in range(3)]
    assert stack[0].move((0, -3)).on_ceiling


@each_body
@pytest.mark.parametrize("count", [1, 4, scaled(100, 8)])
def test_a_row_of_crates_goes_at_the_pushers_pace_as_far_as_there_is_room(body, count):
    world = level(GROUND, AABB(35 + 10 * count, -90, 9, 90))
    crates = [settled(world, BOX, (10 + 10 * k, 0), pushable=True) for k in range(count)]
    rider, pusher = settled(world, BOX, (10, -20)), settled(world, body, (5 - body.bounds.max_x, 0))
    moves = run(pusher, 120, 20)
    assert [move.motion.x for move in moves] == pytest.approx([2] * 15 + [0] * 5, abs=1e-6)
    assert (moves[5].deflect((120, 0)), moves[-1].deflect((120, 0))) == ((120, 0), (0, 0))
    assert places([*crates, rider]) == [*(near(40 + 10 * k, 0) for k in range(count)), near(40, -20)]


def test_only_a_pushable_mover_gives_way_and_top_down_it_goes_along_the_normal():
    world = World()
    pusher, crate = Mover(world.add(AABB(0, 0, 10, 10))), Mover(world.add(AABB(0, 0, 10, 30), (10, 0)))
    assert pusher.move((3, 1)).motion == (0, 1)
    crate.pushable = True
    assert (pusher.move((3, 1)).motion, crate.collider.position) == ((3, 1), (13, 0))


def test_blocked_by_leaves_the_events():
    world = World()
    enemy, wall = world.add(Circle((0, 0), 3), (10, 0), layer=2), world.add(AABB(14, -9, 1, 18), layer=4)
    mover = Mover(world.add(Circle((0, 0), 1)), blocked_by=4)
    assert [hit.collider for hit in mover.move((20, 0)).hits] == [wall]
    assert [a for a, _ in world.step().entered()] == [enemy, wall]


@pytest.mark.parametrize("body", [BOX, Circle((0, -5), 5)], ids=["box", "circle"])
@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("clip", "nudged"), [(1, True), (3, True), (3.2, False)])
def test_corner_correction_under_a_ceiling(body, side, clip, nudged):
    ceiling = AABB(5 - clip, -34, 50, 10).flipped(x=side < 0, pivot=(0, 0))
    move = settled(level(GROUND, ceiling), body, corner_correction=3).move((0, -24))
    assert (move.position == near(-side * clip, -24), not move.hits) == (nudged, nudged)
    assert not nudged or move.deflect((0, -24)) == (0, -24)


@pytest.mark.parametrize("body", [AABB(-5, -5, 10, 10), Circle((0, 0), 5)], ids=["box", "circle"])
@pytest.mark.parametrize("width", [10, 11, 30])
@pytest.mark.parametrize(("clip", "nudged"), [(2, True), (4.9, False)])
def test_corner_correction_at_a_doorway(body, width, clip, nudged):
    mover = Mover(level(AABB(10, -50, 9, 50), AABB(10, width, 9, 50)).add(body, (0, 5 - clip)), corner_correction=3)
    assert (mover.move((25, 0)).position == near(25, 5)) == nudged


@each_body
def test_a_conveyor(body):
    world = level(AABB(-50, 0, 100, 9), surface_motion=(2, 0))
    world.add(AABB(30, -50, 9, 50))
    mover = settled(world, body)
    move = mover.move((1, 0.25))
    assert (move.motion, move.floor_motion, move.deflect((60, 15), 1 / 60)) == (near(3, 0), (2, 0), (60, 0))
    assert len(move) == 8
    assert run(mover, 0, 20)[-1].floor_motion == near(0, 0)
    assert mover.move((-2, -5)).motion == near(0, -5)
    assert mover.move((0, -5)).motion == near(0, -5)
    top_down = Mover(world.add(body, (-30, 0)))
    assert [top_down.move((0, 1)).motion.x for _ in range(2)] == pytest.approx([0, 0], abs=1e-9)


SETTINGS = {"up": (0, 1), "max_slope": 1, "snap": 2, "step_height": 3, "bounce": 0.5, "blocked_by": 6}
SETTINGS |= {"pushable": True, "corner_correction": 4}


def settings_of(mover):
    return {name: getattr(mover, name) for name in SETTINGS}


def test_every_setting_rolls_back_and_pickles():
    world = level(GROUND)
    mover = settled(world)
    first, before = settings_of(mover), world.snapshot()
    assert first["blocked_by"] == ALL
    for name, value in SETTINGS.items():
        setattr(mover, name, value)
    after = world.snapshot()
    assert settings_of(pickle.loads(pickle.dumps(mover))) == SETTINGS
    for snapshot, expected in (before, first), (after, SETTINGS), (before, first):
        world.restore(snapshot)
        assert settings_of(mover) == expected
    assert mover.move((0, 1)).on_floor


def test_a_pickled_world_keeps_its_crates_and_contacts():
    world = level(GROUND, Circle((60, -3), 9))
    settled(world, Circle((0, -5), 5), (20, 0), pushable=True)
    pusher = settled(world)
    run(pusher, 120, 30)
    copied, twin = pickle.loads(pickle.dumps((world, pusher)))
    assert [(a.id, b.id) for a, b in copied.step().touching()] == [(0, 1), (0, 2), (0, 3), (1, 2), (2, 3)]
    assert run(twin, -120, 3)[-1].position == run(pusher, -120, 3)[-1].position


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_the_mover_of_a_removed_collider_is_saved(clone):
    world = level(GROUND)
    mover = settled(world, snap=2)
    mover.collider.data = mover
    world.step()
    world.remove(mover.collider)
    twin = clone((world, mover))[1]
    assert (twin.snap, twin.last, twin.collider.alive, twin.collider.data) == (2, None, False, twin)
    with pytest.raises(RemovedError):
        twin.move((1, 0))
