"""Seeded levels and play, checked against the mover's rules. y points down.

`python -m support.levels MOVES [FIRST_SEED]`, run in `tests`, plays that many moves and prints each seed that fails.
"""

import math
import random
import sys

import shapely

from carom import AABB, Capsule, Circle, Compound, Mover, Polygon, Polyline, Schedule, Segment, Vec2, World
from carom._world.storage.validation import validate
from support.running import BODIES, UP

COLUMNS, ROWS, CELL = 14, 7, 16
# Corners in sixteenths of a cell: low blocks, gentle and steep slopes, a bevelled step.
TOPS = (
    [(0, 12), (16, 12), (16, 16), (0, 16)],
    [(0, 8), (16, 8), (16, 16), (0, 16)],
    [(0, 16), (16, 0), (16, 16)],
    [(0, 0), (16, 16), (0, 16)],
    [(0, 16), (16, 8), (16, 16)],
    [(8, 16), (16, 0), (16, 16)],
    [(0, 0), (8, 16), (0, 16)],
    [(0, 16), (2, 11), (16, 11), (16, 16)],
)
SQUARE = [(0, 0), (16, 0), (16, 16), (0, 16)]
FORMS = ("one solid", "compound", "polyline", "moving", "mirrored", "turned", "tilted")
START = Vec2(CELL * (COLUMNS // 2) + 8, 2 * CELL + 4)


def terrain(rng):
    """Return the outlines of a closed room's tiles, and of its one-way tiles."""
    solid, one_way, height = [], [], 1
    for column in range(-1, COLUMNS + 1):
        height = max(0, min(2, height + rng.choice([-1, 0, 0, 0, 1])))
        free = range(ROWS - height if 0 <= column < COLUMNS else 0)
        cells = {row: SQUARE for row in range(-1, ROWS + 1) if row not in free}
        if rng.random() < 0.5:
            cells.setdefault(ROWS - height - 1, rng.choice(TOPS))
        if rng.random() < 0.2 and abs(column - COLUMNS // 2) > 1:
            cells.setdefault(rng.choice([0, 0, 2]), rng.choice([SQUARE, [(x, 16 - y) for x, y in rng.choice(TOPS)]]))
        solid += [[(CELL * column + x, CELL * row + y) for x, y in corners] for row, corners in cells.items()]
        if column % 5 in (1, 2) and 0 <= column < COLUMNS:
            one_way.append([(CELL * column + x, 56 + y / 4) for x, y in SQUARE])
    return solid, one_way


def tile(corners):
    box = Polygon(corners).bounds
    return box if len(corners) == 4 and set(corners) == set(box.outline()[0]) else Polygon(corners)


def shapes_of(outlines, form):
    if form == "compound":
        return [Compound([tile(corners) for corners in outlines])]
    if form not in ("one solid", "polyline"):
        return [tile(corners) for corners in outlines]
    parts = shapely.get_parts(shapely.union_all([shapely.Polygon(corners) for corners in outlines]).simplify(0))
    rings = [[ring.coords[:-1] for ring in (part.exterior, *part.interiors)] for part in parts]
    if form == "polyline":
        return [Polyline(ring, closed=True) for part in rings for ring in part]
    return [Polygon(part[0], part[1:]) for part in rings]


def settings_for(rng):
    if rng.random() < 0.2:
        return {}
    return {
        "up": UP,
        "snap": rng.choice([0, 4]),
        "step_height": rng.choice([0, 6]),
        "corner_correction": rng.choice([0, 0, 3]),
    }


class Player:
    """Holds each input for a while. Its speeds are round numbers, or else as unround as can be."""

    def __init__(self, rng, whole, platformer):
        self.rng, self.whole, self.platformer, self.velocity, self.left = rng, whole, platformer, Vec2(0, 0), 0

    def speed(self):
        return self.rng.choice([0, 0.5, 1, 2, 3, 9, -0.5, -1, -2, -3, -9]) * (
            1 if self.whole else 1 + self.rng.random() / 7
        )

    def next(self, on_floor):
        self.left -= 1
        fresh = self.left < 0
        if fresh:
            self.left, self.run, self.rise = self.rng.randint(3, 25), self.speed(), self.speed()
        jump, drop = (fresh and bool(on_floor) and self.rng.random() < odds for odds in (0.4, 0.15))
        fall = (-5 if self.whole else -4.8371) if jump else self.velocity.y + (0.25 if self.whole else 0.2513)
        self.velocity = Vec2(self.run, fall if self.platformer else self.rise)
        return self.velocity, drop


def build(outlines, body, settings, form, tilt):
    """Return a mover in one form of a level, the level's colliders, and the maps into and out of its frame."""
    angle = {"turned": math.pi / 2, "tilted": tilt}.get(form, 0)
    side, world = -1 if form == "mirrored" else 1, World()

    def into(point):
        return Vec2(side * point[0], point[1]).rotated(angle)

    def out_of(point):
        x, y = Vec2(*point).rotated(-angle)
        return Vec2(side * x, y)

    def add(shape, position=(0, 0), **options):
        return world.add(shape.flipped(x=side < 0, pivot=(0, 0)), into(position), angle, **options)

    solids = [add(shape, static=True) for shape in shapes_of(outlines[0], form)]
    ledges = shapes_of(outlines[1], "one solid" if form == "polyline" else form)
    solids += [add(shape, static=True, one_way=into(UP)) for shape in ledges]
    return Mover(add(body, START), **{**settings, "up": settings.get("up") and into(UP)}), solids, into, out_of


def same_in_every_form(seed, frames):
    """A level behaves the same however it is cut, moved, mirrored or turned. Returns the number of moves."""
    rng = random.Random(seed)
    outlines, settings, form = terrain(rng), settings_for(rng), FORMS[seed % len(FORMS)]
    name, drift = rng.choice(list(BODIES)), Vec2(rng.choice([-2, 0.5, 1]), rng.choice([-1, 0, 1.5]))
    plain = build(outlines, BODIES[name], settings, "tiles", 0)[0]
    other, solids, into, out_of = build(outlines, BODIES[name], settings, form, rng.uniform(-3, 3))
    player, offset, move = Player(rng, form != "tilted" and rng.random() < 0.6, bool(settings)), Vec2(0, 0), None
    for frame in range(frames):
        motion, drop = player.next(move and move.on_floor)
        carried = form == "moving" and move and move.on_floor  # in the air, nothing takes it along
        if carried:
            offset += drift
            for solid in solids:
                solid.position = offset
        move, twin = plain.move(motion, drop=drop), other.move(into(motion), drop=drop)
        where = seed, name, form, settings, frame, motion, move.position, out_of(twin.position - offset)
        assert (move.position - where[-1]).length < 1e-5, ("place", *where)
        assert (move.on_floor, move.stuck, twin.stuck) == (twin.on_floor, False, False), ("state", *where)
        player.velocity = move.deflect(motion)
    return 2 * frames


def busy_level(rng):
    world = World(rng.choice(["auto", "quadtree"]), rng.choice([None, Schedule(3, 1)]))
    outlines, one_way = terrain(rng)
    for shape in shapes_of(outlines, rng.choice(["tiles", "one solid", "compound", "polyline"])):
        world.add(shape, static=True)
    for shape in shapes_of(one_way, "tiles"):
        world.add(shape, static=True, one_way=UP)
    world.add(Segment((40, -16), (40, 128)), static=True)  # no mover may get to the left of it
    for _ in range(2):
        curve = rng.choice([Circle((0, 0), rng.choice([6, 14])), Capsule((0, 0), (20, rng.choice([0, 6])), 4)])
        world.add(curve, (rng.randint(50, 210), rng.randint(70, 110)), static=True)
    machines = []
    for _ in range(rng.choice([0, 1, 2])):
        x, y, options = (
            rng.randint(50, 200),
            rng.randint(50, 100),
            rng.choice([{}, {"one_way": UP}, {"surface_motion": (1, 0)}]),
        )
        parts = [world.add(AABB(16 * k, 0, 16, 8), (x, y), **options) for k in range(rng.randint(1, 3))]
        machines.append((parts, Vec2(rng.choice([-1, 0, 0.7, 2]), rng.choice([-1, 0, 0.3]))))
    return world, machines


def keeps_the_rules(seed, frames):
    """Several movers among curves and moving solids stay free, on their own side, at rest, and in the events."""
    rng = random.Random(seed)
    (world, machines), whole, players = busy_level(rng), rng.random() < 0.5, {}
    for k in range(rng.randint(1, 4)):
        body, settings = world.add(rng.choice(list(BODIES.values())), START + (11 * k - 12, 0)), settings_for(rng)
        players[Mover(body, pushable=rng.random() < 0.4, **settings)] = Player(rng, whole, bool(settings))
    room, rested = AABB.from_bounds(40, 0, CELL * COLUMNS, CELL * ROWS), {}
    for frame in range(frames):
        for parts, velocity in machines:
            for part in parts:
                part.position += velocity * (1 if frame // 25 % 2 else -1)
        for mover in rng.sample(list(players), len(players)):
            motion, drop = players[mover].next(mover.last and mover.last.on_floor)
            start, foreseen = mover.collider.position, frame % 8 == 0 and mover.check(motion, drop=drop)
            move, where = mover.move(motion, drop=drop), (seed, frame, mover.collider, mover.collider.shape, motion)
            players[mover].velocity = move.deflect(motion)
            assert foreseen in (False, move), ("check", *where)
            if frame == 0 and not room.contains_point(
                move.position
            ):  # it was spawned in a solid, and left by the outside
                return 0
            assert room.distance(mover.collider) < 1e-6, ("crossed", *where)
            inside = [other for other in world.query(mover.collider, touching=False) if other.one_way is None]
            assert move.stuck or not [other for other in inside if other.contact(mover.collider).depth > 1e-9], (
                "inside",
                *where,
            )
            assert machines or frame == 0 or not move.stuck, ("stuck", *where)
            state = motion, start, move.position, move.on_floor
            if len(players) == 1 and not machines and not drop and rested.get(mover, ())[:2] == state[:2]:
                assert rested[mover] == state, ("rest", *where)
            rested[mover] = () if drop else state
        if frame % 8 == 0:
            validate(world._store)
        events = world.step()
        touching = set(events.touching())
        for a, b in events.entered():
            assert a.contact(b).normal.length > 0.99, ("contact", seed, frame, a, b)
        for mover in players:
            if mover.last.floor is not None and mover.collider.position == mover.last.position and not mover.last.stuck:
                pair = tuple(sorted((mover.last.floor, mover.collider), key=lambda collider: collider.id))
                assert pair in touching, ("floor", seed, frame, pair)
    return frames * len(players)


if __name__ == "__main__":
    moves, failures, seed = 0, 0, int(sys.argv[2]) if sys.argv[2:] else 0
    while moves < int(sys.argv[1]):
        for check in same_in_every_form, keeps_the_rules:
            try:
                moves += check(seed, 300)
            except (AssertionError, AttributeError) as error:
                failures += 1
                print(check.__name__, seed, error, flush=True)
        seed += 1
    print(f"{moves:,} moves, up to seed {seed}: {failures} plays failed")
