import math
import random

import pytest
from support.effort import scaled
from support.shapes import random_shape

from carom import AABB, Capsule, Circle, Compound, Mover, Point, Polygon, Polyline, Segment, Vec2, World

box = AABB.from_bounds


def level(*solids, index="auto"):
    world = World(index)
    for solid in solids:
        world.add(solid, static=True)
    return world


class TestKnownFaults:
    def test_a_tile_seam(self):
        move = Mover(level(box(0, 0, 16, 16), box(16, 0, 32, 16)).add(box(4, 16, 14, 26))).move((2.25, -0.5))
        assert (move.motion, {hit.normal for hit in move.hits}) == ((2.25, 0), {(0, 1)})

    def test_starting_in_contact(self):
        world = level(box(-10, -1, 10, 0), box(6, 0, 7, 5))
        (hit,) = Mover(world.add(box(0, 0, 2, 2))).move((8, 0)).hits
        assert (hit.collider, hit.fraction, hit.distance) == (world.get(1), 0.5, 4)

    def test_a_wedge_does_not_jitter(self):
        world = level(box(-50, -9, 50, 0), Polygon([(0, 0), (40, 30), (-50, 30), (-50, 0)]))
        mover = Mover(world.add(Circle((0, 0), 1), (10, 1)))
        first = mover.move((-20, 0))
        assert first.position == pytest.approx((3, 1), abs=1e-12)
        assert first.deflect((-20, 0)) == (0, 0)
        assert {mover.move((-20, 0)).position for _ in range(100)} == {first.position}

    def test_landing_a_rounding_inside_counts_as_resting(self):
        mover = Mover(level(box(-50, 0, 50, 32)).add(AABB.from_center((0, 0), 9, 64.2), (0, 90)), up=(0, 1))
        for _ in range(5):
            move = mover.move((1, -40))
            assert (move.on_floor, move.stuck, move.motion.x) == (True, False, pytest.approx(1))
        assert move.position.y == pytest.approx(64.1)

    def test_starting_embedded(self):
        world = level(*(AABB(x, y, 16, 16) for x in (0, 16, 32) for y in (0, 16)))
        mover = Mover(world.add(box(22, 13, 26, 21)))
        assert mover.check((0, 0)).motion == mover.separate() == mover.collider.position == (0, 19)
        assert mover.separate() == (0, 0)

    def test_no_tunnelling(self):
        (hit,) = Mover(level(box(40, -5, 40.25, 5)).add(Circle((0, 0), 0.5))).move((100, 0)).hits
        assert (hit.fraction, hit.normal) == (pytest.approx(0.395), (-1, 0))


@pytest.mark.parametrize("platformer", [False, True])
@pytest.mark.parametrize(("angle", "origin"), [(0, 0), (0.3, 0), (0, 1e6), (-2.1, 1e6)])
@pytest.mark.parametrize("size", [16, 16.1, 0.1])
@pytest.mark.parametrize("kind", ["box", "circle", "capsule"])
def test_crossing_a_thousand_tiles_without_a_snag(kind, size, angle, origin, platformer):
    count, along, up = scaled(1000, 8), Vec2(1, 0).rotated(angle), Vec2(0, 1).rotated(angle)
    corner, half, world = Vec2(origin, -origin), 0.4 * size, World()
    for k in range(count + 2):
        tile, place = AABB(0, -size, size, size), corner + along * (k * size)
        if platformer:  # with its corners already in the world, and so each rounded by itself
            world.add(tile.rotated(angle, (0, 0)).moved(place), static=True)
        else:
            world.add(tile, place, angle, static=True)
    shape = {"box": box(-half, -half, half, half), "circle": Circle((0, 0), half)}.get(kind)
    collider = world.add(shape or Capsule((0, 0), (0, size), half), corner + (along + up) * half, angle)
    mover, rng, covered = Mover(collider, up=up if platformer else None), random.Random(1), 0
    while covered < count * size:
        stride = size * rng.choice([0.1, 0.37, 1, 1, min(9.3, count - covered / size + 0.1)])
        move = mover.move(along * stride - up * (size * rng.choice([0, 0.03, 2])))
        assert move.motion.dot(along) == pytest.approx(stride, rel=1e-5)
        assert all(hit.normal.dot(up) > 1 - 1e-9 for hit in move.hits)
        assert (move.on_floor, move.stuck) == (platformer, False)
        covered += stride
    assert (collider.position - corner).dot(up) == pytest.approx(half, rel=1e-5)


STAR = [(100, 0), (20, 14), (-10, 90), (-30, 12), (-100, -40), (-5, -25), (30, -95), (25, -18)]
ROOMS = {
    "segments": [Segment(STAR[k - 1], STAR[k]) for k in range(8)],
    "thin boxes": [
        box(-60, -40.01, 60, -40),
        box(-60, 40, 60, 40.01),
        box(-60.01, -40, -60, 40),
        box(60, -40, 60.01, 40),
    ],
    "polygon": [Polygon(box(-101, -101, 101, 101).outline()[0], [STAR])],
}


@pytest.mark.parametrize("speed", [1, 37.3, 1000, 100_000])
@pytest.mark.parametrize("shape", [Circle((0, 0), 2), Point((0, 0))], ids=["ball", "point"])
@pytest.mark.parametrize("room", ROOMS)
def test_a_ball_stays_in_a_closed_room_and_keeps_its_speed(room, shape, speed):
    inside = box(-60, -40, 60, 40) if room == "thin boxes" else Polygon(STAR)
    mover, velocity = Mover(level(*ROOMS[room]).add(shape), bounce=1), Vec2(speed, 0).rotated(0.4)
    long_run = 10_000 if speed < 1e5 else 500  # at that speed, each move has 256 bounces
    for _ in range(scaled(long_run, 60 if speed < 100 else 2)):
        move = mover.move(velocity)
        velocity = move.deflect(velocity)
        assert inside.contains_point(move.position)
    assert velocity.length == pytest.approx(speed, rel=1e-7)


@pytest.mark.parametrize("shape", [Point((0, 0)), Segment((0, 0), (0, 1)), Segment((0, 0), (1, 0))], ids=repr)
def test_a_thin_mover_never_leaks_through_a_wall_or_a_joint(shape):
    rng, mover = random.Random(3), Mover(level(Polyline(box(-4, -4, 4, 4).outline()[0], closed=True)).add(shape))
    for _ in range(scaled(2000, 60)):
        assert max(map(abs, mover.move((rng.randint(-9, 9), rng.randint(-9, 9))).position)) <= 4


@pytest.mark.parametrize("size", [16, 0.1])
def test_a_box_fits_a_gap_of_exactly_its_size(size):
    world = level(*(AABB(x * size, y * size, size, size) for x in range(3, 30) for y in (2, 4)))
    move = Mover(world.add(AABB(0, 0, size, size), (0, 3 * size))).move((40 * size, 0))
    assert (move.motion, move.hits) == (pytest.approx((40 * size, 0)), ())


@pytest.mark.parametrize("seed", range(scaled(60, 3)))
def test_in_random_levels_a_mover_never_ends_inside_unless_stuck(seed):
    rng, world = random.Random(seed), World()
    whole = seed % 2  # whole numbers make exact fits and seams

    def random_point(size):
        return (
            (rng.randint(-size, size), rng.randint(-size, size))
            if whole
            else Vec2(rng.uniform(0, size), 0).rotated(rng.uniform(0, 7))
        )

    solids = [
        world.add(AABB(0, 0, 4, 4) if whole and k % 3 else random_shape(rng, size=6), random_point(25))
        for k in range(30)
    ]
    shape = rng.choice([random_shape(rng, size=2), AABB(0, 0, 2, 2), Compound([AABB(0, 0, 2, 1), AABB(0, 1, 1, 1)])])
    options = rng.choice([{}, {"bounce": 0.7}, {"up": (0, 1), "snap": 1, "step_height": 1.5}])
    mover = Mover(world.add(shape), **options)
    for _ in range(scaled(150, 15)):
        for solid in solids[:4]:
            solid.position += random_point(2)
            solid.angle += 0 if whole else 0.1
        motion = random_point(8) - mover.collider.position * (0 if whole else 0.1)
        foreseen, move = mover.check(motion), mover.move(motion)
        assert foreseen == move
        assert move.stuck or world.query(mover.collider, touching=False) == []


def test_only_solids_that_it_pairs_with_block():
    world = World()
    for x, options in enumerate([{"sensor": True}, {"layer": 2}, {"mask": 2}, {"enabled": False}, {"bounce": 0.5}], 1):
        world.add(box(0, -9, 1, 9), (10 * x, 0), **options)
    move = Mover(world.add(Circle((0, 0), 1), mask=1)).move((69, 0))
    assert (move.position, move.deflect((4, 1)), move.on_wall) == (pytest.approx((39, 0)), (-2, 1), True)
    assert math.isclose(move.hits[0].fraction, 49 / 69)
