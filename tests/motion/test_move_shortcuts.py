"""Inside a sensor that is no box or circle a mover takes no shortcut, so it shows what the general controller does."""

import pickle
import random

import pytest
from support.effort import scaled
from support.running import BODIES, BOX, GROUND, UP, level, settled

from carom import AABB, Circle, Compound, Mover, Point, Polygon, World

FORMS = ("boxes", "shared boxes", "compound", "tile map", "outline")


def lay_floor(world, rng, form, origin, size):
    """Add a floor with holes and blocks. Returns a place on it."""
    rows = [[rng.random() < odds for _ in range(24)] for odds in (0.06, 0.85, 1)]
    rows[0][12], rows[1][12] = False, True
    cells = [(size * x, size * y) for y, row in enumerate(rows) for x, solid in enumerate(row) if solid]
    rng.shuffle(cells)
    if form == "tile map":
        world.add_tiles(rows, size)
        origin = (0, 0)
    elif form == "compound":
        world.add(Compound([AABB(x, y, size, size) for x, y in cells]), origin, static=True)
    elif form == "outline":
        corners = [(0, 0), (2, 0), (2, 1), (20, 1), (20, 0), (24, 0), (24, 2), (13, 2), (13, 3), (0, 3)]
        world.add(Polygon([(size * x, size * y) for x, y in corners]), origin, static=True)
    for x, y in cells if form.endswith("boxes") else ():
        options = rng.choice([{"one_way": UP}, {"surface_motion": (1, 0)}, {"bounce": 0.5}, *[{}] * 40])
        if form == "boxes":
            world.add(AABB(x, y, size, size), origin, static=rng.random() < 0.97, **options)
        else:
            world.add(AABB(0, 0, size, size), (origin[0] + x, origin[1] + y), static=True)
    return origin[0] + 12.5 * size, origin[1] + size


def play(seed, general):
    rng, world = random.Random(seed), World()
    origin, size = rng.choice([(0, 0), (-4096, 512), (0.1, 1e6 / 3)]), rng.choice([16, 8, 3.3])
    start = lay_floor(world, rng, FORMS[seed % len(FORMS)], origin, size)
    lift = world.add(Circle((0, 0), 3), (start[0] + 60, start[1] - 8))
    body = rng.choice([*BODIES.values(), *[BOX, AABB(-8, -16, 16, 16), AABB(-1.1, -3, 2.3, 3)] * 8])
    settings = {"up": rng.choice([UP, UP, UP, (0, 1), None]), "snap": rng.choice([0, 4])}
    mover = Mover(world.add(body, start), step_height=rng.choice([0, 6]), **settings)
    zone = world.add(Polygon([(-9e3, -9e3), (9e3, -9e3), (0, 2e4)]), start, sensor=True, enabled=general)
    gravity = 1
    if settings["up"] == (0, 1):
        mover.collider.teleport((start[0], start[1] + 2 * size + body.bounds.height))
        gravity = -1
    for frame in range(scaled(150, 30)):
        if frame % 10 == 0:
            run = rng.choice([0, 1, 2, 3, 0.37, 9, 30, 1e-13]) * rng.choice([-1, 1])
            fall = gravity * rng.choice([0, 0.25, 0.25, 3, 1e-3, -1])
        lift.x += 0.5 if frame // 20 % 2 else -0.5
        move = mover.move((run, fall), drop=rng.random() < 0.02)
        hits = [
            (*hit[:2], hit.normal, hit.collider.id, *hit[5:], hit.collider.distance(Point(hit.point)) < 1e-6)
            for hit in move.hits
        ]
        touching = [a.id for a, b in world.step().touching() if b is mover.collider and a is not zone]
        yield (*move[:2], hits, *move[3:6], move.floor and move.floor.id, move.stuck, touching, move.deflect((3, 4)))


@pytest.mark.parametrize("seed", range(scaled(200, 15)))
def test_shortcuts_give_the_bits_of_the_general_controller(seed):
    for short, general in zip(play(seed, False), play(seed, True), strict=True):
        assert short == general


def test_a_mover_takes_up_where_another_mover_of_its_collider_ended():
    world = level(GROUND)
    first = settled(world, snap=4)
    second = Mover(first.collider, up=UP)
    first.move((0, 1))
    assert not second.move((0, -3)).on_floor
    assert first.move((1, 0)).position == (1, -3)  # it does not snap down, as it would from its own last move


@pytest.mark.parametrize("pickled", [False, True])
def test_a_mover_takes_up_where_a_restore_has_left_it(pickled):
    world = level(GROUND)
    mover = settled(world, snap=4)
    mover.move((0, -3))
    in_the_air = world.snapshot()
    assert mover.move((0, 5)).on_floor
    world.restore(in_the_air)
    mover = pickle.loads(pickle.dumps(mover)) if pickled else mover
    assert mover.snap == 4
    assert mover.move((1, 0)).position == (1, -3)


@pytest.mark.parametrize("seed", range(scaled(100, 3)))
def test_a_circle_among_boxes_has_the_bits_of_the_general_controller(seed):
    def roam(general):
        rng, world = random.Random(seed), World()
        world.add(Polygon([(-9e3, -9e3), (9e3, -9e3), (0, 2e4)]), sensor=True, enabled=general)
        for x, y, width, height in (-30, -40, 60, 10), (-30, 30, 60, 10), (-40, -30, 10, 60), (30, -30, 10, 60):
            world.add(AABB(x, y, width, height), static=True)
        for x, y in (rng.choice([8, 8.3]), -9), (-12, 22), (-32, -8), (0, -27):  # some have a corner near a wall
            world.add(AABB(x, y, 9, 9), static=True)
        mover = Mover(world.add(Circle((0, 0), rng.choice([4, 5.3]))))
        for frame in range(200):
            if frame % 20 == 0:
                motion = [rng.choice([0, 1, -2, rng.uniform(-6, 6)]) for _ in "xy"]
            move, events = mover.move(motion), world.step()
            told = [[a.id for a, _ in pairs() if a.id] for pairs in (events.entered, events.stayed, events.exited)]
            yield move.path, [(*hit[:4], hit.collider.id) for hit in move.hits], told, move.deflect((3, 4))

    for short, general in zip(roam(False), roam(True), strict=True):
        assert short == general
