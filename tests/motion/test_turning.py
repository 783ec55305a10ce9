"""A turn is swept as a move is."""

import math
import pickle
import random

import pytest
from support.drivers import each_driver, each_side
from support.effort import scaled
from support.oracle import geometry, shapely
from support.running import GROUND, UP, level, near

from carom import AABB, Capsule, Circle, Compound, LimitError, Mover, Polygon, Polyline, Segment, World

CAR = AABB(-10, -2, 20, 4)
BODIES = [
    CAR,
    Segment((-10, 0), (10, 0)),
    Polygon([(-8, -6), (9, 0), (-8, 6), (-3, 0)]),
    Compound([AABB(-6, -4, 12, 8), AABB(0, -1, 14, 2)]),
    Polyline([(-8, 0), (0, -6), (8, 0)]),
]


@each_driver
@each_side
@pytest.mark.parametrize("wall", [AABB(-50, 5, 100, 9), Segment((-50, 5), (50, 5))], ids=repr)
@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("turn", [1, math.pi, math.tau, 50])
def test_a_turn_stops_at_a_wall_and_stays_there(driver, side, wall, radius, turn):
    world = level(wall)
    rod = driver(world, Capsule((-10, 0), (10, 0), radius) if radius else Segment((-10, 0), (10, 0)))
    for _ in range(3):
        assert rod.move((0, 0), turn=side * turn).hit_ids == [0]
        assert (rod.collider.angle, *rod.collider.position) == near(side * math.asin((5 - radius) / 10), 0, 0)
    assert len(list(world.step().entered())) == 1
    assert rod.move((0, 0), turn=-side * 0.25).hit_ids == []


@each_driver
@pytest.mark.parametrize("shape", [CAR, Circle((0, 0), 3), Circle((2, 0), 3)], ids=repr)
def test_a_free_turn_is_exact_and_children_follow(driver, shape):
    world = level(AABB(-50, 30, 100, 9))
    body = driver(world, shape)
    nose = world.add(Circle((0, 0), 1), (20, 0), parent=body.collider, sensor=True)
    assert body.move((3, 1), turn=0.1).position == (3, 1)
    body.move((0, 0), turn=0.2)
    assert body.collider.angle == 0.1 + 0.2
    assert nose.position == near(3 + 20 * math.cos(0.3), 1 + 20 * math.sin(0.3))


@each_driver
def test_a_circle_turns_while_it_slides_along_a_wall(driver):
    robot = driver(level(AABB(-50, 3, 100, 9)), Circle((0, 0), 3))
    assert robot.move((2, 1), turn=0.5)[::3] == ((2, 0), [0])
    assert robot.collider.angle == 0.5


@each_driver
def test_what_a_turn_sweeps_over_gives_events_in_order(driver):
    world = World()
    for name, place in {"second": (-6, 6), "first": (6, 6), "missed": (6, -6), "beyond": (0, 14)}.items():
        world.add(Circle(place, 0.5), sensor=True, data=name)
    driver(world, AABB(0, -0.5, 10, 1)).move((0, 0), turn=math.pi)
    assert [coin.data for coin, _ in world.step().entered()] == ["first", "second"]


def test_the_result_and_check():
    world = level(AABB(-50, 5, 100, 9))
    mover = Mover(world.add(Segment((-10, 0), (10, 0))))
    move = mover.check((0, 0), turn=1)
    assert mover.collider.angle == 0
    assert (move.turn, move.hits[0].fraction, move.on_wall) == (pytest.approx(math.pi / 6),) * 2 + (True,)
    assert (move.hits[0].point, move.hits[0].normal) == (near(75**0.5, 5), near(0, -1))
    assert mover.move((0, 0), turn=1) == move
    assert pickle.loads(pickle.dumps(move)).turn == move.turn == mover.collider.angle


def test_a_car_that_meets_a_wall_slides_on_with_one_hit():
    mover = Mover(level(AABB(-500, 10, 1000, 9)).add(CAR))
    move = mover.move((40, 16), turn=0.01)
    assert move.position.x == pytest.approx(40)
    assert move.hits[0].fraction == pytest.approx(0.497, abs=0.001)
    assert move.hits[0].distance == pytest.approx(move.hits[0].fraction * math.hypot(40, 16))


def test_a_body_that_pushes_a_crate_turns_too():
    world = World()
    crate = Mover(world.add(AABB(12, -5, 10, 10)), pushable=True)
    tank = Mover(world.add(Compound([Circle((0, 0), 8), AABB(-12, -1, 6, 2)])))
    assert tank.move((10, 0), turn=0.3).turn == tank.collider.angle == 0.3
    assert crate.collider.position == near(6, 0)


def test_a_standing_box_cannot_turn_into_its_floor():
    box = Mover(level(GROUND).add(AABB(-5, -5, 10, 10), (0, -5)), up=UP)
    move = box.move((2, 1), turn=0.3)
    assert (move.position, move.turn, move.on_floor) == (near(2, -5), 0, True)


@each_driver
@pytest.mark.parametrize("seed", range(scaled(40, 3)))
def test_a_body_among_thin_posts_overlaps_and_crosses_nothing(driver, seed):
    rng, world = random.Random(seed), level(Polyline([(-40, -40), (40, -40), (40, 40), (-40, 40)], closed=True))
    for _ in range(8):
        x, y = rng.choice((-30, -20, 20, 30)), rng.randrange(-30, 31, 10)
        world.add(rng.choice((AABB(x, y, 1, 1), Segment((x, y), (x, y + 8)))), static=True)
    solids, shape = shapely.union_all([geometry(each.placed) for each in world]), BODIES[seed % len(BODIES)]
    body = driver(world, shape)

    def sinks(position, angle):
        placed = geometry(World().add(shape, position, angle).placed)
        return placed.buffer(-1e-6).intersects(solids) if placed.area else placed.crosses(solids)

    for _ in range(scaled(60, 15)):
        start, angle = body.collider.position, body.collider.angle
        motion, turn = (rng.randint(-12, 12), rng.randint(-12, 12)), rng.choice((0.1, -0.1, math.pi / 2, -math.pi, 2))
        moved = body.move(motion, turn=turn)
        assert not moved.stuck
        assert not sinks(moved.position, body.collider.angle)
        assert max(map(abs, moved.position)) < 40
        if not moved.hit_ids:
            assert (*moved.position, body.collider.angle) == near(*(start + motion), angle + turn)
            assert not any(sinks(start.lerp(moved.position, k / 20), angle + turn * k / 20) for k in range(20))


def test_each_member_has_its_own_turn():
    cars = level(AABB(-50, 7, 100, 9)).add_many(CAR, [(0, 0), (0, -50), (0, -100)])
    assert list(cars.move((0, 0), turns=[1, -1], rows=[0, 2]).id_buffer()) == [0, -1]
    assert list(cars.angle_buffer()) == near(math.asin(7 / 104**0.5) - math.atan(0.2), 0, -1)


def test_bad_turns_change_nothing():
    cars = World().add_many(CAR, [(0, 0), (0, 50)])
    with pytest.raises(ValueError, match="turn must be"):
        Mover(cars[0]).move((1, 0), turn=math.nan)
    with pytest.raises(LimitError, match="turn is 1e\\+09 radians"):
        cars.move((1, 0), turns=[0, 1e9])
    with pytest.raises(ValueError, match="turns has 3"):
        cars.move((1, 0), turns=[0, 1, 2])
    assert list(cars.position_buffer()) == [0, 0, 0, 50]
