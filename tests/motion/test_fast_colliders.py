import math
import random

import pytest
from support.effort import scaled
from support.shapes import random_shape
from support.worlds import each_index, ids

from carom import AABB, Circle, Mover, Point, Segment, World

DISC = Circle((0, 0), 1)
WALL = Segment((0, -1e4), (0, 1e4))


@pytest.mark.parametrize("wall_speed", [0, -37.5, 3])
@pytest.mark.parametrize("shape", [Point((0, 0)), Circle((0, 0), 0.5), Segment((-2, 0), (2, 0))], ids=repr)
def test_every_bullet_hits_a_wall_of_no_thickness_exactly_once(shape, wall_speed):
    rng, world, count = random.Random(1), World(), scaled(1000, 40)
    wall = world.add(WALL, layer=2)
    # Whole numbers and tenths make many bullets stop exactly on the wall, or a rounding away from it.
    speeds = [rng.choice([50, 100, 33.3, rng.uniform(30, 900)]) for _ in range(count)]
    bullets = [world.add(shape, (-speed * rng.randint(1, 5), k), fast=True, mask=2) for k, speed in enumerate(speeds)]
    entered, exited = [], []
    for _ in range(9):
        wall.x += wall_speed
        for bullet, speed in zip(bullets, speeds, strict=True):
            bullet.x += speed
        events = world.step()
        entered += [bullet.id for bullet, _ in events.entered(1, 2)]
        exited += [bullet.id for bullet, _ in events.exited(1, 2)]
    assert sorted(entered) == sorted(exited) == [bullet.id for bullet in bullets]


def test_entries_come_in_order_of_impact():
    world = World()
    far, near = world.add(AABB(80, -5, 1, 10)), world.add(AABB(21, -5, 1, 10))
    ordinary = world.add(DISC, (0, 50)), world.add(DISC, (1, 50))
    bullet = world.add(DISC, fast=True, layer=2)
    bullet.x = 100
    events = world.step()
    assert list(events.entered()) == [(near, bullet), (far, bullet), ordinary]
    assert events.impact(bullet, near) == (0.2, 20, (21, 0), (-1, 0), near, (0, 0), False)
    assert events.impact(near, bullet) == (0.2, 0, (21, 0), (1, 0), bullet, (100, 0), False)
    assert events.impact(*ordinary) is None
    assert list(world.step().exited()) == [(far, bullet), (near, bullet)]


@pytest.mark.parametrize(("lag", "meet"), [(0, True), (30, False)])
def test_paths_must_cross_at_the_same_time(lag, meet):
    world = World()
    a, b = world.add(DISC, (-50, 0), fast=True), world.add(DISC, (0, -50 - lag))
    world.step()
    a.x += 100
    b.y += 100
    assert ids(world.step().entered()) == ([(0, 1)] if meet else [])


@pytest.mark.parametrize(
    "restart",
    [lambda c: c.teleport(c.position), lambda c: setattr(c, "shape", DISC), lambda c: setattr(c, "enabled", True)],
)
def test_what_starts_a_path_afresh(restart):
    world = World()
    world.add(WALL)
    bullet = world.add(DISC, (-9, 0), fast=True)
    world.step()
    bullet.enabled = "enabled" not in restart.__code__.co_consts
    bullet.x = 9
    restart(bullet)
    assert ids(world.step().entered()) == []


@pytest.mark.parametrize(("angle", "hit"), [(2, True), (2 + math.tau, True), (4, False)])
def test_a_path_turns_the_short_way(angle, hit):
    world = World()
    blade = world.add(Segment((0, 0), (10, 0)), fast=True)
    world.add(Point((0, 8)))
    blade.angle = angle
    assert len(list(world.step().entered())) == hit


def test_a_fast_mover_is_tested_along_its_legs():
    world = World()
    world.add(Segment((-50, 21), (90, 21)), static=True)
    on_the_way, on_the_chord = world.add(DISC, (30, 10), sensor=True), world.add(DISC, (20, 0), sensor=True)
    ball = world.add(DISC, fast=True)
    assert Mover(ball, bounce=1).move((40, 40)).position == pytest.approx((40, 0))
    entered = list(world.step().entered())
    assert (on_the_way, ball) in entered
    assert (on_the_chord, ball) not in entered


@each_index
def test_passes_agree_with_dense_sampling(index):
    rng, world = random.Random(2), World(index)
    count, samples = scaled(40, 12), scaled(60, 20)
    starts = [(rng.uniform(0, 90), rng.uniform(0, 90), rng.uniform(-1, 1)) for _ in range(count)]
    moves = [
        (rng.uniform(-40, 40), rng.uniform(-40, 40), rng.choice([0, 2])) if k % 4 else (0, 0, 0) for k in range(count)
    ]
    colliders = [world.add(random_shape(rng, size=4), s[:2], s[2], fast=k % 3 == 0) for k, s in enumerate(starts)]

    def pose(time):
        for collider, start, move in zip(colliders, starts, moves, strict=True):
            collider.position, collider.angle = (
                (start[0] + move[0] * time, start[1] + move[1] * time),
                start[2] + move[2] * time,
            )

    pose(1)
    events = world.step()
    impacts = {pair: events.impact(*pair) for pair in events.entered()}
    for k in range(samples + 1):
        pose(k / samples)
        for a, b in world.pairs():
            if a.fast or b.fast:
                assert impacts[a, b] is None or impacts[a, b].fraction <= k / samples + 1e-9
    for (a, b), hit in impacts.items():
        pose(hit.fraction if hit else 1)
        assert a.distance(b) < 1e-7


@pytest.mark.parametrize("away", [0, 1e9])
def test_a_pass_is_found_whenever_a_sweep_hits(away):
    """Passes first reject by boxes, in the larger shape's frame. A sweep has no such shortcut."""
    rng, hits = random.Random(3), 0
    for _ in range(scaled(1500, 60)):
        world = World()
        sizes = rng.sample([rng.uniform(0.1, 2), rng.uniform(2, 30)], 2)
        places = [(away + rng.uniform(-25, 25), rng.uniform(-25, 25)) for _ in sizes]
        mover, other = (
            world.add(random_shape(rng, size=size), place, rng.uniform(-3, 3), fast=True)
            for size, place in zip(sizes, places, strict=True)
        )
        pace = rng.choice([0, 1, 30])
        motion, turn = (pace * rng.uniform(-1, 1), pace * rng.uniform(-1, 1)), rng.choice([0, 0.05, -1, 3])
        if mover.overlaps(other):
            continue
        hit = mover.sweep(motion, other, turn=turn)
        world.step()
        mover.position += motion
        mover.angle += turn
        assert len(list(world.step().entered())) == (hit is not None)
        hits += hit is not None
    assert hits >= scaled(50, 1)
