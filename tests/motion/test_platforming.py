"""y points down here, as on a screen."""

import math

import pytest

from carom import AABB, Capsule, Circle, Mover, Polygon, Vec2, World

UP = (0, -1)
BODIES = {"box": AABB(-4, -16, 8, 16), "capsule": Capsule((0, -4), (0, -12), 4), "circle": Circle((0, -4), 4)}
each_body = pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)


@pytest.fixture
def world():
    made = World()
    made.add(AABB(-500, 0, 1000, 20), static=True)
    return made


def walk(mover, speed, frames, before=lambda: None):
    moves, velocity = [], Vec2(speed, 0)
    for _ in range(frames):
        before()
        velocity = Vec2(speed, velocity.y + 0.5)
        moves.append(mover.move(velocity))
        velocity = moves[-1].deflect(velocity)
    return moves


def hill(degrees):
    height = 60 * math.tan(math.radians(degrees))
    return Polygon([(20, 0), (80, -height), (100, -height), (160, 0)])


def test_floors_walls_and_ceilings(world):
    world.add(AABB(20, -50, 5, 50))
    world.add(AABB(-50, -40, 70, 5))
    mover = Mover(world.add(BODIES["box"]), up=UP)
    move = mover.move((30, 1))
    assert (move.position, move[3:6], move.floor, move.deflect((30, 1))) == (
        (16, 0),
        (True, True, False),
        world.get(0),
        (0, 0),
    )
    move = mover.move((-1, -30))
    assert (move.position, move[3:6], move.floor, move.deflect((-1, -30))) == (
        (15, -19),
        (False, False, True),
        None,
        (-1, 0),
    )


@each_body
def test_standing_on_a_walkable_slope_does_not_slide(world, body):
    world.add(hill(40))
    moves = walk(Mover(world.add(body, (50, -50)), up=UP), 0, 60)
    assert {move.position.x for move in moves} == {50}
    assert moves[-1].on_floor
    assert moves[-1].position == moves[-20].position


@each_body
def test_snap_holds_it_to_the_ground_over_a_hill_until_it_jumps(world, body):
    world.add(hill(35))
    mover = Mover(world.add(body), up=UP, snap=6)
    moves = walk(mover, 4, 50)
    assert all(move.on_floor and move.motion.x == pytest.approx(4) for move in moves)
    assert moves[-1].position.y == pytest.approx(0, abs=1e-9)
    assert not mover.move((4, -1)).on_floor


@each_body
def test_a_steep_slope_is_a_wall_that_it_slides_down(world, body):
    world.add(hill(60))
    moves = walk(Mover(world.add(body), up=UP), 4, 30)
    assert min(move.position.y for move in moves) > -1e-9
    assert (moves[-1].on_wall, moves[-1].on_floor) == (True, True)
    moves = walk(Mover(world.add(body, (50, -70), mask=1, layer=2), up=UP), 0, 80)
    assert moves[-1].position.x < 40


@each_body
@pytest.mark.parametrize("speed", [0.3, 3, 25])
@pytest.mark.parametrize(("height", "climbs"), [(2, True), (6, True), (6.1, False)])
def test_steps(world, body, speed, height, climbs):
    for k in range(3):
        world.add(AABB(20 + 10 * k, -height * (k + 1), 400, height))
    moves = walk(Mover(world.add(body), up=UP, step_height=6), speed, math.ceil(60 / speed))
    assert moves[-1].position.y == pytest.approx(-3 * height if climbs else 0, abs=1e-9)
    assert moves[-1].on_wall != climbs
    assert all(move.on_floor for move in moves)


@each_body
def test_one_way_platforms_and_dropping_through(world, body):
    upper = [world.add(AABB(x, -40, 16, 4), one_way=UP) for x in (-16, 0)]
    lower = world.add(AABB(-50, -10, 100, 4), one_way=UP)
    mover = Mover(world.add(body, (-80, 0)), up=UP, snap=3)
    assert mover.move((81, 0)).motion == (81, 0)
    assert mover.move((0, -60)).hits == ()
    assert mover.move((0, 90)).floor in upper
    assert mover.move((0, 0.5), drop=True).floor is None
    assert mover.move((0, 90)).floor is lower


@each_body
@pytest.mark.parametrize("one_way", [None, UP])
@pytest.mark.parametrize("drift", [(3, 0), (0.1, -7.3), (-2, 9)])
@pytest.mark.parametrize("stepping", [False, True])
def test_riding_a_platform(body, one_way, drift, stepping):
    world = World()
    platform = world.add(AABB(-20, 0, 40, 3), one_way=one_way)
    mover = Mover(world.add(body), up=UP)
    mover.move((0, 1))

    def move_platform():
        platform.position += drift
        if stepping:
            world.step()

    moves = walk(mover, 0.05, 200, move_platform)
    assert all(move.floor is platform and not move.stuck for move in moves)
    assert mover.collider.position - platform.position == pytest.approx((10, 0), abs=1e-8)
    platform.teleport((1e4, 0))
    assert mover.move((0, 0)).motion == (0, 0)


@each_body
def test_riding_a_tilting_platform(body):
    world = World()
    plank = world.add(AABB(-60, 0, 120, 3))
    mover = Mover(world.add(body, (40, 0)), up=UP)
    mover.move((0, 1))
    for tilt in [0.01] * 30 + [-0.02] * 30:
        plank.angle += tilt
        assert mover.move((0, 0.1)).floor is plank
    assert mover.collider.position.length == pytest.approx(40, abs=3)


def test_a_rising_one_way_platform_picks_it_up(world):
    lift = world.add(AABB(-20, 0, 40, 9), (0, 3), one_way=UP)
    mover = Mover(world.add(BODIES["box"]), up=UP)
    moves = walk(mover, 0, 10, lambda: setattr(lift, "y", lift.y - 2))
    assert (moves[-1].position, moves[-1].floor) == (pytest.approx((0, -17)), lift)


@each_body
@pytest.mark.parametrize("speed", [1, 7])
def test_being_pushed_and_then_crushed_never_through_the_wall(world, body, speed):
    world.add(AABB(40, -50, 0.01, 50))
    ram = world.add(AABB(-30, -17, 30, 17), (-10, 0))
    mover = Mover(world.add(body), up=UP)
    while ram.x < 50:
        ram.x += speed
        move = mover.move((0, 0.5))
        assert move.position == pytest.approx((min(36, max(0, ram.x + 4)), 0), abs=1e-9)
        assert move.stuck == (ram.x > 32)
    ram.x = 0
    assert not mover.move((-1, 0)).stuck


def test_a_lift_crushes_it_against_the_ceiling():
    world = World()
    world.add(AABB(-5, -31, 10, 1))
    lift = world.add(AABB(-6, 0, 12, 30))
    moves = walk(Mover(world.add(BODIES["box"]), up=UP), 0, 8, lambda: setattr(lift, "y", lift.y - 3))
    assert [move.stuck for move in moves] == [False] * 4 + [True] * 4
    assert moves[-1].position == pytest.approx((0, -14))


@pytest.mark.parametrize("up", [None, UP])
@pytest.mark.parametrize("reach", [15, 30, 44, 58])
@pytest.mark.parametrize("height", [0, 0.5, 9])
def test_a_flipper_at_30_radians_a_second_sends_a_resting_ball_off(reach, height, up):
    world, dt = World(), 1 / 60
    flipper = world.add(Capsule((0, 0), (60, 0), 3), fast=True)
    mover = Mover(world.add(Circle((0, 0), 4), (reach, -7 - height)), bounce=0.3, up=up)
    velocity, struck = Vec2(0, 0), False
    for _ in range(3):
        flipper.angle = max(-1, flipper.angle - 30 * dt)
        move = mover.move(velocity * dt)
        velocity, struck = move.deflect(velocity, dt), struck or any(hit.collider is flipper for hit in move.hits)
        assert not move.stuck
        assert move.position.rotated(-flipper.angle).y < 0 or move.position.length > 60
        world.step()
    assert struck
    assert velocity.y < -20 * reach


def test_a_fast_solid_strikes_once_and_a_slow_one_that_jumps_past_does_not():
    for fast in True, False:
        world = World()
        bat = world.add(AABB(-1, -9, 1, 18), (-20, 0), fast=fast)
        mover = Mover(world.add(Circle((0, 0), 1)), bounce=1)
        bat.x = 20
        move = mover.move((0, 0))
        assert (move.position, move.deflect((0, 0), 0.5)) == (((21, 0), (160, 0)) if fast else ((0, 0), (0, 0)))
        mover.collider.x = 0
        assert mover.move((0, 0)).hits == ()
