"""Friction, and the path that a move reports."""

import copy
import math
import pickle

import pytest
from support.running import BODIES, GROUND, UP, level, near

from carom import AABB, Circle, Mover, Polygon, Vec2, World

BALL, GRAVITY = Circle((0, -4), 4), 900


def fly(mover, velocity, frames, steps=(1 / 60,)):
    moves, velocity = [], Vec2(*velocity)
    for frame in range(frames):
        dt = steps[frame % len(steps)]
        velocity += (0, GRAVITY * dt)
        moves.append(mover.move(velocity * dt))
        velocity = moves[-1].deflect(velocity, dt)
    return moves, velocity


@pytest.mark.parametrize("up", [UP, None])
@pytest.mark.parametrize("bounce", [0, 0.3, 0.5, 0.8])
@pytest.mark.parametrize("body", [BALL, BODIES["box"], BODIES["point"]], ids=repr)
@pytest.mark.parametrize("steps", [(1 / 60,), (1 / 30,), (0.016, 0.017, 0.017)])
def test_a_grenade_comes_to_rest(up, bounce, body, steps):
    grenade = Mover(level(GROUND).add(body, (0, -40)), up=up, bounce=bounce, friction=0.4)
    moves, velocity = fly(grenade, (200, -200), 330, steps)
    assert moves[-1].position == moves[-10].position == near(moves[-1].position.x, 0)
    assert velocity == near(0, 0)
    assert moves[-1].on_floor == (up is not None)


@pytest.mark.parametrize("up", [UP, None])
@pytest.mark.parametrize("friction", [0.2, 0.5, 1])
def test_the_stopping_distance_is_coulombs(up, friction):
    moves, _ = fly(Mover(level(GROUND).add(BALL), up=up, friction=friction), (300, 0), 120)
    assert moves[-1].position.x == pytest.approx(300**2 / (2 * friction * GRAVITY), abs=300 / 60)


@pytest.mark.parametrize(("friction", "slips"), [(0.45, True), (0.55, False)])
def test_a_slope_holds_a_body_if_friction_exceeds_its_tangent(friction, slips):
    world = level(Polygon([(-200, -100), (2000, 1000), (-200, 1000)]))
    moves, _ = fly(Mover(world.add(BALL, (0, -2)), friction=friction), (0, 0), 120)
    assert (moves[-1].position != moves[-30].position) == slips


def test_a_first_bounce_keeps_its_height():
    moves, _ = fly(Mover(level(GROUND).add(BALL, (0, -400)), bounce=0.5, friction=0.3), (0, 0), 110)
    assert min(move.position.y for move in moves[70:]) == pytest.approx(-100, rel=0.05)


def test_a_conveyor_takes_a_resting_body_at_its_own_speed():
    crate = Mover(level(GROUND, surface_motion=(2, 0)).add(BALL), up=UP, friction=0.8)
    assert fly(crate, (0, 0), 5)[0][-1].motion == near(2, 0)


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_saved_grenade_flies_on_alike(twin):
    grenade, velocity = Mover(level(GROUND).add(BALL, (0, -3)), bounce=0.6, friction=0.1), (90, 0)
    for _ in range(30):
        saved = twin(grenade)
        (move,), after = fly(grenade, velocity, 1)
        assert fly(saved, velocity, 1)[1] == after
        assert (saved.friction, saved.collider.position) == (0.1, move.position)
        assert twin(move).deflect((5, 5)) == move.deflect((5, 5))
        velocity = after


def test_bad_friction():
    with pytest.raises(ValueError, match="friction"):
        Mover(World().add(BALL), friction=-1)


def test_an_aiming_line():
    world = level(AABB(10, -500, 5, 1000), AABB(-15, -500, 5, 1000))
    ball = Mover(world.add(Circle((0, 0), 2)), bounce=1)
    move = ball.check((48, 48))
    assert list(move.path) == [near(0, 0), near(8, 8), near(-8, 24), near(8, 40), near(0, 48)]
    assert pickle.loads(pickle.dumps(move)).path == move.path == ball.move((48, 48)).path
    assert sum(map(math.dist, move.path, move.path[1:])) == pytest.approx(48 * 2**0.5)


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_path_has_a_point_for_each_hit(body):
    mover = Mover(level(GROUND, AABB(40, -50, 9, 50)).add(body, (0, -10)), up=UP)
    assert mover.move((1, 0)).path == ((0, -10), (1, -10))
    assert list(mover.move((10, 20)).path) == [(1, -10), near(6, 0), near(11, 0)]
    assert list(mover.move((2, 1)).path) == [near(11, 0), near(11, 0), near(13, 0)]
    wall = near(40 - body.bounds.max_x, 0)
    assert list(mover.move((99, 1)).path) == [near(13, 0), near(13, 0), wall, wall]


def test_the_path_of_a_push():
    world = World()
    Mover(world.add(AABB(20, 0, 10, 10)), pushable=True)
    assert list(Mover(world.add(AABB(0, 0, 10, 10))).move((15, 0)).path) == [(0, 0), (10, 0), (15, 0)]
