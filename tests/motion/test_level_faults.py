"""Faults that movers have had in ordinary levels, each with other bodies and speeds."""

import math

import pytest
from support.effort import scaled
from support.running import BODIES, BOX, GROUND, UP, each_body, level, near, run, settled, shift

from carom import AABB, Capsule, Circle, Compound, Mover, Point, Polygon, Polyline, Schedule, Segment, Vec2, World


@each_body
@pytest.mark.parametrize("drift", [(1, -1), (-3, 2), (0.1, -0.3)])
def test_a_floor_of_moving_tiles(body, drift):
    world = level(*(AABB(16 * k, 0, 16, 8) for k in range(-1, 39)))
    tiles, mover = list(world), settled(world, body)
    shift(tiles, drift)
    move = mover.move((0, 0.25))
    assert (move.position, move.floor_motion) == (near(*drift), near(*drift))
    for _ in range(scaled(60, 15)):
        shift(tiles, drift)
        move = mover.move((2, 0.25))
        assert (move.motion, move.on_floor, move.on_wall) == (near(drift[0] + 2, drift[1]), True, False)


@each_body
@pytest.mark.parametrize("speed", [30, 120, 700])
def test_the_foot_of_a_steep_slope(body, speed):
    mover = settled(level(Polygon([(-50, 50), (50, 0), (150, -173), (150, 50)])), body, (30, 0), snap=4)
    moves = run(mover, speed, 120)[60:]
    assert len({move.position for move in moves}) == 1
    assert all(move.on_floor for move in moves)
    assert body is not BOX or moves[0].position == near(45, 0)


STEPS = {
    "bevelled": Polygon([(20, 0), (23, -5), (520, -5), (520, 0)]),
    "square": AABB(20, -5, 500, 5),
    "undercut": Polygon([(23, 0), (20, -5), (520, -5), (520, 0)]),
    "rounded": Capsule((25, 0), (520, 0), 5),
    "outlined": Polyline([(20, 0), (21, -5), (520, -5)]),
}


@each_body
@pytest.mark.parametrize("speed", [30, 60, 150, 1500])
@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_step_is_climbed_at_any_speed_whatever_its_edge(body, speed, step):
    if step is STEPS["undercut"] and body.bounds.height < 9 and body is not BODIES["slanted segment"]:
        step = STEPS["square"]  # so low a body walks in under the lip
    moves = run(settled(level(GROUND, step), body, (10, 0), step_height=6, snap=4), speed, 1500 // speed)
    assert moves[-1].position == near(35, -5)
    assert all(move.on_floor for move in moves)


def test_a_step_without_snap():
    mover = settled(level(GROUND, AABB(5, -2, 30, 2)), step_height=6)
    for motion in (2, 0.25), (0, 0):
        assert (mover.move(motion).position, mover.last.on_floor) == ((2, -2), True)


@each_body
def test_a_tall_steep_slope_is_no_step(body):
    world = level(GROUND, Polygon([(20, 0), (24, -9), (120, -9), (120, 0)]))
    assert min(move.position.y for move in run(settled(world, body, step_height=6, snap=4), 60, 40)) > -1e-6


@each_body
@pytest.mark.parametrize("height", [4, 30])
def test_a_step_never_grabs_a_jump(body, height):
    jumps = []
    for step_height in 0, 6:
        mover = settled(level(GROUND, AABB(6, -height, 90, height)), body, step_height=step_height, snap=4)
        jumps.append([move.position for move in run(mover, 120, 14, rise=230)])
    assert jumps[0] == jumps[1]


@each_body
@pytest.mark.parametrize("lean", [-20, -1, 0, 1, 20])
def test_a_wall_or_an_overhang_takes_no_height_from_a_jump(body, lean):
    world = level(GROUND, Polygon([(9, 0), (9 + lean, -100), (90, -100), (90, 0)]))
    free, pressed = (run(settled(place, body), 200, 19, rise=300) for place in (level(GROUND), world))
    assert any(move.on_wall for move in pressed)
    assert [move.position.y for move in pressed] == pytest.approx([move.position.y for move in free])


def test_pushed_at_a_step():
    world = level(GROUND, AABB(5, -1, 50, 1), AABB(-15, -40, 10, 35))
    mover = settled(world, step_height=6)
    world.get(2).x += 1
    assert (mover.move((0, 0.25)).position, mover.last.stuck) == ((1, -1), False)


@each_body
def test_held_by_two_steep_faces(body):
    side = Polygon([(0, 0), (-50, -100), (-50, 0)])
    mover = settled(level(side, side.flipped(x=True, pivot=(0, 0))), body, (3, -40))
    moves = run(mover, 0, 50)[40:]
    assert {(move.position, move.on_floor) for move in moves} == {(moves[0].position, True)}
    assert body is not BOX or moves[0].position == near(0, -10)
    assert mover.move((0, -5)).motion == near(0, -5)


@each_body
@pytest.mark.parametrize("sinking", [0, 1])
@pytest.mark.parametrize("fall", [0.25, 10])
def test_dropping_through_a_sinking_platform(body, sinking, fall):
    world = level(AABB(-50, 0, 100, 4), one_way=UP)
    mover, platform = settled(world, body), world.get(0)
    platform.y += sinking
    assert not mover.move((0, fall), drop=True).on_floor
    assert not any(move.on_floor for move in run(mover, 0, 30, before=lambda: shift([platform], (0, sinking))))


@pytest.mark.parametrize("body", list(BODIES.values())[:-1], ids=list(BODIES)[:-1])  # the last stands astride a joint
@pytest.mark.parametrize("x", [11, 14, 16, 21])
def test_dropping_through_a_slope_of_segments(body, x):
    world = level(Segment((0, 0), (16, -8)), Segment((16, -8), (32, -16)), one_way=UP)
    mover = settled(world, body, (x, -20))
    assert mover.move((0, 20)).on_floor
    mover.move((0, 0.25), drop=True)
    assert not any(move.on_floor for move in run(mover, 0, 20))


@each_body
def test_a_one_way_solid_of_several_parts(body):
    parts = [AABB(-50, 0, 100, 2), AABB(20, -8, 30, 2)]
    whole, apart = (run(settled(level(*solids, one_way=UP), body), 60, 40) for solids in ([Compound(parts)], parts))
    assert whole[-1].position == near(*apart[-1].position)
    assert body is not BOX or whole[-1].position == (40, 0)


@each_body
def test_a_jump_halfway_into_thick_one_way_tiles_lands_on_a_row(body):
    world = level(*(AABB(x, y, 16, 16) for x in (-16, 0) for y in (-68, -52, -36)), one_way=UP)
    world.add(GROUND)
    assert run(settled(world, body, (1, 0)), 0, 50, rise=330)[-1].position == near(1, -52)


@each_body
@pytest.mark.parametrize("platform", [AABB(-20, 2, 40, 3), Segment((-20, 2), (20, 2))], ids=repr)
def test_it_lands_on_a_one_way_solid_that_rises_past_its_floor(body, platform):
    world = level(GROUND)
    lift, mover = world.add(platform, one_way=UP), settled(world, body)
    move = run(mover, 0, 10, before=lambda: shift([lift], (0, -1.5)))[-1]
    assert (move.position, move.floor) == (near(0, -13), lift)


@pytest.mark.parametrize("schedule", [None, Schedule(3, 5)])
@pytest.mark.parametrize("snap", [0, 4])
@each_body
def test_a_mover_on_a_curved_floor_enters_once_and_leaves_once(body, snap, schedule):
    world = level(Circle((0, 500), 500))
    world.schedule, mover, entered, exited = schedule, settled(world, body, snap=snap), [], []
    for frame in range(scaled(200 if snap else 100, 40), -1, -1):  # later the floor falls away faster than it sinks
        mover.move((1, 0.25) if frame else (0, -1))
        events = world.step()
        entered += [a.contact(b).normal for a, b in events.entered()]
        exited += [frame for _ in events.exited()]
    assert (len(entered), exited) == (1, [0])


@pytest.mark.parametrize("aside", [0, 4])
def test_contact_damage_from_every_direction(aside):
    for k in range(0, 200, scaled(1, 23)):
        world, heading = level(Circle((0, 0), 10)), Vec2(-1, 0).rotated(k * math.tau / 200)
        enemy, touching = Mover(world.add(Circle((0, 0), 8), heading * -25 + heading.rotated(1.57) * aside)), []
        for _ in range(14):
            pressed = bool(enemy.move(heading * 1.5).hits)
            pairs = list(world.step().touching())
            assert len(pairs) == pressed
            touching += [b.contact(a).normal.dot(enemy.collider.position) for a, b in pairs]
        assert touching == pytest.approx([18] * len(touching))
        assert len(touching) >= 9


def test_a_player_who_flees_before_the_step_is_still_touched():
    world = World()
    player, enemy = Mover(world.add(Circle((0, 0), 10))), Mover(world.add(Circle((0, 0), 8), (19, 0)))
    for frame in range(5):
        enemy.move((-2, 0))
        player.move((-1, 0))
        events = world.step()
        assert [a.contact(b).normal for a, b in events.touching()] == [(-1, 0)]
        assert len(list(events.entered())) == (frame == 0)
    assert len(list(world.step().exited())) == 1
    assert player.collider.contact(enemy.collider) is None


@pytest.mark.parametrize("shape", [Circle((0, 0), 1), Point((0, 0))], ids=repr)
@pytest.mark.parametrize("fast", [False, True])
def test_a_bounce_is_an_event_whether_or_not_the_mover_is_fast(shape, fast):
    world = level(Circle((10, 0.3), 3))
    assert Mover(world.add(shape, fast=fast), bounce=1).move((12, 0)).hits
    assert len(list(world.step().entered())) == 1


@pytest.mark.parametrize(
    ("solids", "place", "grown"),
    [
        ([GROUND, AABB(-500, -20, 1000, 4)], (0, 0), BOX),
        ([AABB(-500, 100, 1000, 16), AABB(-500, 20, 1000, 64)], (0, 100), AABB(-6, -24, 12, 24)),
        ([AABB(x, y, 16, 16) for x in range(-160, 160, 16) for y in (0, -32)], (0, 0), BOX),
    ],
)
def test_growing_with_no_room(solids, place, grown):
    small = AABB(-6, -12, 12, 12)
    mover = settled(level(*solids), small, place)
    assert (mover.fits(), mover.fits(grown), mover.collider.shape) == (True, False, small)
    mover.collider.shape = grown
    for _ in range(3):
        assert (mover.move((1, 0.25)).position, mover.last.stuck, mover.fits()) == (place, True, False)
    assert mover.fits(small)
    mover.collider.shape = small
    assert mover.move((1, 0.25)).motion == (1, 0)


def test_growing_beside_a_wall_and_asking_about_places():
    mover, wide = settled(level(GROUND, AABB(5, -90, 40, 90))), AABB(-8, -20, 16, 20)
    assert [mover.fits(position=place) for place in ((-30, 0), (-30, 2), (25, -30), (-30, 20))] == [1, 1, 0, 0]
    assert mover.fits(wide)
    mover.collider.shape = wide
    assert (mover.move((0, 0.25)).position, mover.last.stuck) == ((-3, 0), False)
    mover.collider.teleport((40, -30))
    assert mover.move((0, 0)).position == (53, -30)


@pytest.mark.parametrize("platform", [AABB(-50, 0, 100, 4), Segment((-50, 0), (50, 0))], ids=repr)
@pytest.mark.parametrize("shape", [AABB(-5, -20, 10, 22), Circle((0, -4), 6), AABB(-5, -20, 10, 19)], ids=repr)
def test_a_small_change_of_shape_keeps_it_on_a_one_way_solid(platform, shape):
    world = level(platform, one_way=UP)
    mover = settled(world)
    mover.collider.shape = shape
    assert (mover.move((0, 0.25)).floor, mover.collider.bounds.max_y) == (world.get(0), pytest.approx(0, abs=1e-9))
    world.add(AABB(-500, -30, 1000, 5))
    assert not mover.fits(AABB(-5, -28, 10, 28))


@pytest.mark.parametrize("up", [None, UP])
@pytest.mark.parametrize("motion", [(2, 0.4), (2, -0.4), (0.3, 2), (19, 1)])
@pytest.mark.parametrize("name", [name for name, body in BODIES.items() if body.bounds.height])
def test_a_corridor_of_its_own_height(name, motion, up):
    body = BODIES[name]
    tiles = [AABB(x, y, 16, 16) for x in range(-32, 400, 16) for y in (0, -16 - body.bounds.height) if x > 0 or y == 0]
    mover = Mover(level(*tiles).add(body, (30 if motion[1] < 0 else 5, 0)), up=up)
    for _ in range(scaled(18, 8)):
        assert mover.move(motion).motion == near(motion[0], 0)


def test_a_corridor_that_begins_at_the_body():
    world = level(AABB(0, -16, 16, 16), AABB(0, 16, 16, 16), AABB(16, 16, 16, 16))
    assert Mover(world.add(AABB(0, 0, 16, 16)), up=UP).move((2, 0.4)).position == (2, 0)


@pytest.mark.parametrize("body", [Segment((-4, -3), (4, 3)), *list(BODIES.values())[5:]], ids=repr)
def test_a_body_with_no_area_slides_along_tiles(body):
    mover = Mover(level(*(AABB(0, y, 16, 16) for y in range(0, 400, 16))).add(body, (32, 12)))
    for _ in range(60):
        mover.move((-3.7, 1))
    assert mover.collider.y == pytest.approx(72)


@each_body
def test_a_thin_wall_that_moves_slowly_pushes_any_body(body):
    world = level(Segment((-9, -50), (-9, 50)))
    mover = Mover(world.add(body))
    for _ in range(20):
        world.get(0).x += 1
        mover.move((0, 0))
    assert mover.collider.bounds.min_x == pytest.approx(11)


@pytest.mark.parametrize("side", [20, scaled(120, 42)])
def test_a_deeply_buried_mover_takes_the_shortest_way_out(side):
    world = World()
    world.add_many(AABB(0, 0, 16, 16), [(16 * x, 16 * y) for y in range(side) for x in range(side)], static=True)
    move = Mover(world.add(BOX, (8 * side, 8 * side - 3))).move((0, 0))
    assert (move.position, move.stuck) == (near(8 * side, 0), False)
