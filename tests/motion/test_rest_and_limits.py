"""Things come to rest, and no limit changes an answer in silence."""

import copy
import itertools
import pickle
import random

import pytest
from support.drivers import each_driver, each_side
from support.effort import FULL, scaled
from support.running import BODIES, UP, near

from carom import AABB, Capsule, Circle, LimitError, Move, Mover, Point, Polygon, Polyline, Vec2, World


def room(width, height):
    world = World()
    for x, y, across, down in (-9, 0, 9, height), (width, 0, 9, height), (0, -9, width, 9), (0, height, width, 9):
        world.add(AABB(x, y, across, down), static=True)
    return world


@pytest.mark.parametrize("stepping", [False, True])
@pytest.mark.parametrize("bumpers", [False, True])
def test_balls_give_each_other_no_energy(stepping, bumpers):
    world, rng = room(150, 150), random.Random(1)
    places = itertools.islice(itertools.product(range(15, 140, 24), repeat=2), scaled(30, 8))
    balls = {Mover(world.add(Circle((0, 0), 10), at), bounce=1): Vec2(3, 0).rotated(7 * rng.random()) for at in places}
    for ball in balls if bumpers else ():
        world.add(Circle((0, 0), 11), parent=ball.collider)
    for _ in range(scaled(300, 25)):
        for ball, velocity in balls.items():
            balls[ball] = ball.move(velocity).deflect(velocity)
        if stepping:
            world.step()
    assert max(velocity.length for velocity in balls.values()) <= 3 + 1e-9


def test_two_balls_that_meet_rebound_at_their_own_speeds():
    world = World()
    balls = {Mover(world.add(Circle((0, 0), 10), (x, 0)), bounce=1): Vec2(v, 0) for x, v in ((0, 5), (27, -5))}
    for _ in range(4):
        for ball, velocity in balls.items():
            balls[ball] = ball.move(velocity).deflect(velocity)
    assert list(balls.values()) == [(-5, 0), (5, 0)]


def test_a_paddle_that_is_assigned_still_gives_its_speed():
    world = World()
    paddle, ball = world.add(AABB(-30, -9, 9, 18)), Mover(world.add(Circle((0, 0), 10)), bounce=1)
    paddle.x += 15
    assert ball.move((0, 0)).deflect((0, 0)) == (30, 0)


@each_side
@pytest.mark.parametrize("name", ["box", "capsule", "circle", "diamond"])
@pytest.mark.parametrize(("run", "belt"), [(1, -2), (0.3, -0.5), (2, -3)])
def test_a_body_that_runs_against_a_faster_belt_falls_off_its_end(side, name, run, belt):
    world = World()
    world.add(AABB(-10, 0, 20, 10), static=True, surface_motion=(side * belt, 0))
    runner, velocity = Mover(world.add(BODIES[name]), up=UP), Vec2(0, 0)
    for _ in range(130):
        velocity = Vec2(side * run, velocity.y + 0.25)
        velocity = runner.move(velocity).deflect(velocity)
    assert runner.collider.y > 100


def deepest(batch):
    contacts = [a.contact(b) for a, b in itertools.combinations(batch, 2)]
    return max([contact.depth for contact in contacts if contact] or [0])


SQUARE, DISC = AABB(-5, -5, 10, 10), Circle((0, 0), 5)
JAMS = {
    "circles along a wall": (20, DISC, [(5, 5), (10, 5), (15, 5)]),
    "a long row along a wall": (60, DISC, [(5 + 5 * k, 5) for k in range(11)]),
    "circles across a room": (20, DISC, [(5, 50), (10, 50), (15, 50)]),
    "boxes in a corridor": (16, SQUARE, [(8, 50)] * 6),
    "boxes that almost fit": (19.5, SQUARE, [(5, 50), (14.5, 50)]),
    "three boxes abreast": (26, SQUARE, [(5, 5), (13, 5), (21, 5)]),
    "capsules in a corridor": (16, Capsule((0, -3), (0, 3), 5), [(8, 50)] * 4),
    "hexagons in a corridor": (16, Polygon([(5, -3), (5, 3), (0, 6), (-5, 3), (-5, -3), (0, -6)]), [(8, 50)] * 5),
}


@pytest.mark.parametrize(("width", "shape", "places"), JAMS.values(), ids=JAMS)
@pytest.mark.parametrize("passes", [4, 1])
def test_a_crowd_that_has_room_spreads_until_nothing_overlaps(width, shape, places, passes):
    world = room(width, 100)
    crowd = world.add_many(shape, places)
    for _ in range(600 // passes):
        if deepest(crowd) > 1e-3:
            crowd.separate(passes=passes)
    assert deepest(crowd) <= 1e-3
    assert all(AABB(-1e-9, -1e-9, width + 2e-9, 100 + 2e-9).contains_point(member.bounds.center) for member in crowd)


@each_driver
def test_a_move_makes_every_one_of_many_hits(driver):
    ball = driver(room(12, 50), DISC, (6, 25), bounce=1)
    moved = ball.move((2 * 600 + 0.5, 0))
    assert (moved.position, len(moved.hit_ids)) == (near(6.5, 25), 600)


@each_driver
def test_a_ball_that_just_fits_a_gap_slides_along_it(driver):
    ball = driver(room(10, 50), DISC, (5, 25), bounce=1)
    assert ball.move((3, 4)).position == near(5, 29)


@pytest.mark.skipif(not FULL, reason="a long run")
@each_driver
def test_a_move_of_too_many_hits_is_refused(driver):
    ball = driver(room(12, 50), DISC, (6, 25), bounce=1)
    with pytest.raises(LimitError, match="100,000 hits"):
        ball.move((1e9, 0))
    assert ball.collider.position == (6, 25)


def crates(world, places):
    return [Mover(world.add(AABB(0, -10, 10, 10), place), up=UP, pushable=True) for place in places]


def test_a_push_passes_along_a_row_of_any_length():
    world, count = World(), scaled(3000, 200)
    world.add(AABB(-9, 0, 1e5, 9), static=True)
    row = crates(world, [(10 * k, 0) for k in range(count)])
    row[0].move((3, 1))
    assert [crate.collider.x for crate in row] == [10 * k + 3 for k in range(count)]


def test_a_ride_passes_up_a_stack_of_any_height():
    world, count = World(), scaled(400, 170)
    world.add(AABB(-9, 0, 99, 9), static=True)
    stack = crates(world, [(0, -10 * k) for k in range(count)])
    for crate in reversed(stack):
        crate.move((0, 1))
    stack[0].move((3, 1))
    assert {crate.collider.x for crate in stack} == {3}


@pytest.mark.parametrize("change", ["remove", "disable", "sensor", "move", "ignore", "settings", "restore"])
def test_a_jam_on_a_conveyor_ends_as_soon_as_its_cause_does(change):
    world = World()
    world.add(AABB(-9, 0, 999, 9), static=True, surface_motion=(2, 0))
    wall, row = world.add(AABB(50, -30, 9, 30), (50, 0), layer=2), crates(world, [(10 * k, 0) for k in range(5)])
    open_way = world.snapshot()
    wall.teleport((0, 0))
    for crate in row * 3:
        assert crate.move((0, 1)).motion == (0, 0)
    {
        "remove": lambda: world.remove(wall),
        "disable": lambda: setattr(wall, "enabled", False),
        "sensor": lambda: setattr(wall, "sensor", True),
        "move": lambda: Mover(wall).move((9, 0)),
        "ignore": lambda: world.ignore_pair(wall, row[-1].collider),
        "settings": lambda: setattr(row[-1], "blocked_by", 1),
        "restore": lambda: world.restore(open_way),
    }[change]()
    assert row[0].move((2 if change == "restore" else 0, 1)).motion == (2, 0)


@pytest.mark.skipif(not FULL, reason="a long run")
def test_a_body_that_is_put_among_thousands_of_round_solids_finds_its_way_out():
    world = World()
    world.add_many(Circle((0, 0), 1), list(itertools.product(range(70), repeat=2)), static=True)
    move = Mover(world.add(Circle((0, 0), 2), (34, 35))).move((0, 0))
    assert not move.stuck and move.motion.length == pytest.approx(37, abs=0.1)


@pytest.mark.parametrize("store", [copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_long_chain_that_was_removed_can_be_stored(store):
    world = World()
    links = [world.add(Point((0, 0)))]
    for _ in range(scaled(3000, 1000)):
        links.append(world.add(Point((0, 0)), (1, 0), parent=links[-1]))
    world.remove(links[0])
    link, found = store(links[-1]), []
    while link is not None:
        found.append(link.id)
        link = link.parent
    assert found == [link.id for link in reversed(links)]


def test_a_move_unpacks_and_compares_like_a_named_tuple():
    world = room(20, 20)
    move = Mover(world.add(DISC, (10, 10)), up=UP).move((1, 9))
    position, motion, hits, *rest = move
    assert (position, motion, len(hits), rest) == ((11, 15), (1, 5), 1, [True, False, False, world.get(3), False])
    assert move == tuple(move) == Move(*move) != move._replace(stuck=True)
    assert (len(move), move[-2], move._asdict()["hits"], hash(move)) == (8, move.floor, hits, hash(tuple(move)))
    match move:
        case Move(_, (1, 5), on_floor=True):
            assert repr(move).startswith("Move(position=Vec2(11.0, 15.0), motion=")
        case _:
            pytest.fail("it matches by position and by name")


@each_driver
def test_a_ball_that_rattles_in_a_pocket_stops_bouncing(driver):
    world = World()
    world.add(Polyline(Polygon.regular((0, 0), 10.00001, 3).points, closed=True), static=True)
    assert driver(world, Circle((0, 0), 5), bounce=1).move((30, 7)).position.length < 1e-4
