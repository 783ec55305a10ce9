"""A body never crosses a solid that it was clear of, and a push out is about as long as its cause."""

import math

import pytest
from support.drivers import each_driver, each_side
from support.running import BOX, UP, near

from carom import AABB, Capsule, Circle, LimitError, Mover, Polygon, Segment, World

STILL = (0, 0)
THIN_WALLS = {"box": AABB(0, -50, 1, 100), "segment": Segment((0, -50), (0, 50))}
each_wall = pytest.mark.parametrize("wall", THIN_WALLS.values(), ids=THIN_WALLS)


def mirrored(shape, side):
    return shape.flipped(x=side < 0, pivot=(0, 0))


@each_driver
@each_side
@each_wall
@pytest.mark.parametrize(
    "body",
    [AABB(-2, -2, 10, 4), AABB(3, -2, 5, 4), Polygon([(-2, -2), (8, 0), (-2, 2)]), Capsule((0, 0), (6, 0), 2)],
)
def test_turning_round_at_a_thin_wall_leaves_the_body_on_its_side(driver, side, wall, body):
    world = World()
    world.add(mirrored(wall, side), static=True)
    walker = driver(world, mirrored(body, side), (-20 * side, 0))
    walker.collider.flip_x = True
    walker.move((40 * side, 0))
    walker.collider.flip_x = False
    moved = walker.move(STILL)
    assert (moved.position, moved.stuck) == (near(-8 * side, 0), False)


@each_driver
@each_wall
@pytest.mark.parametrize("change", ["angle", "scale", "shape", "position"])
@pytest.mark.parametrize("moved_before", [False, True])
def test_no_change_takes_a_body_through_a_wall(driver, wall, change, moved_before):
    world = World()
    world.add(wall, static=True)
    walker = driver(world, AABB(-9, -1, 10, 2), (-1, 0))
    if moved_before or change == "position":
        walker.move((1, 0))
    value = {"angle": math.pi, "scale": 20, "shape": Circle((6, 0), 7), "position": (6, 0)}[change]
    setattr(walker.collider, change, value)
    assert not walker.move(STILL).stuck
    assert walker.collider.bounds.max_x == pytest.approx(0, abs=1e-9)


@each_driver
@pytest.mark.parametrize("turn", [0.03, -0.03, 0.2])
@pytest.mark.parametrize("thickness", [64, 1])
def test_a_body_that_turns_in_a_corridor_stays_in_it(driver, turn, thickness):
    world = World()
    world.add(AABB(-100, 6, 200, thickness), static=True)
    world.add(AABB(-100, -6 - thickness, 200, thickness), static=True)
    walker = driver(world, AABB(-10, -5, 20, 10))
    for _ in range(6):
        walker.collider.angle += turn
        moved = walker.move((1, 0))
        assert abs(moved.position.y) < 1 and moved.position.x <= 6
    assert moved.stuck
    walker.collider.angle = 0
    assert not walker.move((1, 0)).stuck


@each_driver
@pytest.mark.parametrize("moved_before", [False, True])
def test_a_tile_that_is_built_on_a_body_at_a_wall_lets_it_out_on_its_own_side(driver, moved_before):
    world = World()
    world.add(AABB(-1, -100, 1, 200), static=True)
    tiles = world.add_tiles(["..."] * 3, 16)
    walker = driver(world, Circle(STILL, 2), (2, 24))
    if moved_before:
        walker.move((-1, 0))
    tiles[0, 1] = True
    moved = walker.move(STILL)
    assert not moved.stuck and moved.position.x >= 2 and (moved.position - (2, 24)).length == pytest.approx(10)


@each_driver
def test_a_tunnel_that_is_filled_round_a_body_holds_it_although_the_map_merges_old_and_new(driver):
    world = World()
    tiles = world.add_tiles(["#" * 15, "." * 15, "#" * 15], 4)
    walker = driver(world, Circle(STILL, 1), (30, 6))
    walker.move(STILL)
    for column in range(15):
        tiles[column, 1] = True
    for _ in range(3):
        assert walker.move((1, 0))[:2] == ((30, 6), True)
    tiles[7, 1] = False
    assert not walker.move(STILL).stuck


@each_driver
@pytest.mark.parametrize("how", ["add", "teleport", "far assignment", "enable", "mask"])
def test_a_body_that_is_put_in_a_wall_takes_the_shortest_way_out(driver, how):
    world = World()
    world.add_tiles(["#" * 8] * 8, 16)
    walker = driver(world, Circle(STILL, 2), (40, 64) if how == "add" else (-50, 64))
    if how != "add":
        walker.move(STILL)
    if how == "teleport":
        walker.collider.teleport((40, 64))
    elif how == "far assignment":
        walker.collider.x = 40
    elif how != "add":
        name, off, on = ("enabled", False, True) if how == "enable" else ("mask", 0, 1)
        setattr(walker.collider, name, off)
        walker.move((90, 0))
        setattr(walker.collider, name, on)
    assert walker.move(STILL)[:2] == (near(-2, 64), False)


@pytest.mark.parametrize(("x", "fits", "end"), [(0, False, 0), (10, False, 10), (30, True, 35), (-32, True, -35)])
def test_standing_up_under_a_roof_is_no_long_jump(x, fits, end):
    world = World()
    world.add(AABB(-100, 0, 200, 10), static=True)
    world.add(AABB(-30, -60, 60, 45), static=True)
    hero = Mover(world.add(AABB(-5, -11, 10, 11), (x, 0)), up=UP)
    hero.move((0, 1))
    assert hero.fits(BOX) == fits
    hero.collider.shape = BOX
    move = hero.move((0, 1))
    assert (move.position, move.stuck) == (near(end, 0), not fits)


def test_separate_keeps_to_the_same_rule():
    world = World()
    world.add(THIN_WALLS["box"], static=True)
    mover = Mover(world.add(AABB(-8, -2, 10, 4), (-2, 0)))
    mover.collider.flip_x = True
    assert mover.separate() == (-6, 0)


@each_driver
@each_side
@pytest.mark.parametrize(
    ("solid", "speed"), [(AABB(-4, -8, 4, 16), v) for v in (20, 27, 40)] + [(AABB(-1, -1, 1, 2), 20)]
)
def test_a_thin_solid_pushes_at_any_steady_speed(driver, side, solid, speed):
    world = World()
    blade, walker = world.add(mirrored(solid, side), (-30 * side, 0)), driver(world, AABB(-5, -5, 10, 10))
    walker.move(STILL)
    for _ in range(4):
        blade.x += speed * side
        assert side * walker.move(STILL).position.x == max(0, side * blade.x + 5)


@each_driver
@pytest.mark.parametrize(("width", "screen"), [(4, 100), (64, 320), (200, 320)])
def test_a_platform_that_wraps_round_the_screen_drags_nobody(driver, width, screen):
    world = World()
    platform = world.add(AABB(0, -8, width, 16), (screen / 2 - 6, 0))
    walker = driver(world, AABB(-5, -5, 10, 10))
    for _ in range(6):
        platform.x = platform.x + 2 if platform.x < screen / 2 else -screen / 2 - width
        assert walker.move(STILL).position == STILL
    assert platform.x < 0


@each_driver
def test_a_wall_pushes_a_body_that_turns_against_it_in_the_same_frame(driver):
    world = World()
    wall, walker = world.add(AABB(-1, -50, 1, 100), (-5, 0)), driver(world, AABB(-5, -5, 10, 10))
    walker.move(STILL)
    for _ in range(5):
        wall.x += 12
        walker.collider.angle += 0.2
        walker.move(STILL)
        assert walker.collider.bounds.min_x >= wall.x - 1e-9


@each_driver
@pytest.mark.parametrize("form", ["tiles", "map"])
@pytest.mark.parametrize("body", [BOX, Capsule((0, -5), (0, -15), 5)])
@pytest.mark.parametrize("x", [16, 24])
def test_each_of_several_touching_one_way_rows_is_a_ledge(driver, form, body, x):
    world = World()
    world.add(AABB(-50, 96, 200, 9), static=True)
    if form == "map":
        world.add_tiles(["...", "...", *["###"] * 4], 16, one_way=UP)
    for cell in range(12 if form == "tiles" else 0):
        world.add(AABB(16 * (cell % 3), 32 + 16 * (cell // 3), 16, 16), static=True, one_way=UP)
    walker = driver(world, body, (x, 96), up=UP)
    walker.move((0, -47.5))
    assert [walker.move((0, 9)).position.y for _ in range(3)] == near(57.5, 64, 64)
    assert [walker.move((0, 9), drop=frame == 0).position.y for frame in range(3)] == near(73, 80, 80)
    assert walker.move((0, 99), drop=True).position.y == pytest.approx(96)


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_a_parent_and_its_child_in_one_batch_each_make_their_own_move(order):
    world = World()
    world.add(AABB(26, -9, 1, 18), static=True)
    batch = world.add_many(Circle(STILL, 4), [[(0, 0), (20, 0)][k] for k in order])
    parent, child = batch[order.index(0)], batch[order.index(1)]
    child.parent = parent
    batch.move((10, 0))
    assert (parent.x, child.x) == (10, 22)


def test_a_crowd_that_cannot_move_one_child_moves_nobody():
    world = World()
    batch = world.add_many(Circle(STILL, 4), [(0, 0), (0, 50)])
    world.add(Circle(STILL, 1), (1e12 - 5, 0), parent=batch[1])
    with pytest.raises(LimitError, match="child"):
        batch.move((10, 0))
    assert list(batch.position_buffer()) == [0, 0, 0, 50]


@each_driver
@pytest.mark.parametrize("carried", [False, True])
def test_a_stuck_body_is_neither_pushed_nor_carried_through_the_wall_that_it_is_in(driver, carried):
    world = World()
    for x in -7, 6:
        world.add(AABB(x, -40, 1, 39), static=True)
    floor, piston = world.add(AABB(-99, 0, 200, 5)), world.add(AABB(-30, -8, 20, 4))
    body = driver(world, AABB(-5, -10, 10, 10), up=(0, -1))
    body.move((0, 1))
    body.collider.shape = AABB(-8, -10, 16, 10)
    for _ in range(8):
        (floor if carried else piston).x += 4
        body.move((0, 1))
        assert -6 <= body.collider.x <= 6
