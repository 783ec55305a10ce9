"""A long, mixed run that uses no platform arithmetic of its own, so its every answer can be compared."""

import random

from carom import AABB, OBB, Capsule, Circle, Compound, Mover, Point, Polygon, Polyline, Sector, Segment, Vec2, World

SHAPES = (
    Point((0, 0)),
    Segment((-4, 1), (4, -1)),
    Circle((0, 0), 4),
    AABB(-4, -2, 8, 4),
    OBB((1, 0), 7, 3, 0.4),
    Capsule((-3, 0), (3, 0), 2),
    Sector((0, 0), 6, 0.3, 4),
    Polygon.regular((0, 0), 5, 6),
    Polygon([(-5, -5), (5, -5), (5, 5), (0, 0), (-5, 5)], [[(-1, -4), (1, -4), (0, -2)]]),
    Polyline([(-5, 0), (0, 3), (5, 0)], radius=0.5),
    Compound([Circle((-3, 0), 2), AABB(-3, -1, 7, 2)]),
)


def build(**options):
    """Return a world of drifting shapes and a room of movers. Its first collider's data lists the movers."""
    rng, world = random.Random(1), World(**options)
    room = world.add(Polyline([(0, -10), (100, -10), (100, -90), (0, -70)], closed=True), static=True, layer=2)
    world.add(AABB(0, -1, 25, 2), (30, -30), fast=True, layer=2, bounce=0.5)
    world.add(AABB(0, 0, 30, 2), (60, -25), one_way=(0, -1), layer=2)
    room.data = [
        Mover(world.add(SHAPES[2], (20, -55), layer=2, fast=True), bounce=1),
        Mover(world.add(SHAPES[5], (75, -45), layer=2), up=(0, -1), snap=1, step_height=2),
    ]
    for k in range(44):
        place = rng.random() * 90, 20 + rng.random() * 90
        world.add(SHAPES[k % len(SHAPES)], place, rng.random() * 7, fast=k % 9 == 0, sensor=k % 7 == 0, mask=1)
    return world


def plain(hit):
    return hit and hit._replace(collider=hit.collider.id)


def play(world, frame):
    """Play one frame, which depends only on the world and its number, and return every answer."""
    rng = random.Random(frame)

    def jitter(size):
        return size * (rng.random() - 0.5), size * (rng.random() - 0.5)

    drifters = list(world)[5:]
    for collider in drifters:
        if rng.random() < 0.7:
            collider.position += jitter(0.4 if collider.id % 3 else 6)
            collider.angle += 0.02
    world.remove(drifters[int(rng.random() * len(drifters))])
    world.add(SHAPES[frame % len(SHAPES)], jitter(90) + Vec2(45, 65), fast=frame % 8 == 0, mask=1)
    world.get(1).angle += 0.2
    world.get(2).position += jitter(1)
    answers = []
    for mover, motion in zip(world.get(0).data, (jitter(60), (jitter(8)[0], 3)), strict=True):
        move = mover.move(motion)
        answers += [move.position, move[3:6], move.stuck, move.deflect(motion), [plain(hit) for hit in move.hits]]
    events = world.step()
    answers += [(a.id, b.id, a.contact(b), plain(events.impact(a, b))) for a, b in events.entered()]
    answers += [[(a.id, b.id) for a, b in pairs] for pairs in (events.exited(), world.pairs())]
    start = drifters[0].position + jitter(90)
    answers += [plain(world.raycast(start, (45, 65))), plain(world.sweep(SHAPES[3].moved(start), jitter(60), turn=1))]
    return [*answers, [(collider.id, gap) for collider, gap in world.nearest(start, 2)]]
