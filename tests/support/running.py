"""Bodies with their feet at the origin, and the manual's loop. y points down."""

import pytest

from carom import AABB, Capsule, Circle, Compound, Mover, Point, Polygon, Polyline, Segment, Vec2, World

UP = (0, -1)
GROUND = AABB(-200, 0, 2200, 20)
BOX = AABB(-5, -20, 10, 20)
BODIES = {
    "box": BOX,
    "capsule": Capsule((0, -5), (0, -15), 5),
    "circle": Circle((0, -5), 5),
    "diamond": Polygon([(0, 0), (5, -10), (0, -20), (-5, -10)]),
    "compound": Compound([AABB(-5, -10, 10, 10), AABB(-3, -20, 6, 10)]),
    "point": Point((0, 0)),
    "upright segment": Segment((0, 0), (0, -20)),
    "level segment": Segment((-5, 0), (5, 0)),
    "slanted segment": Segment((-4, 0), (4, -6)),
    "polyline": Polyline([(-4, 0), (0, -8), (4, 0)]),
}
each_body = pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)


def level(*solids, **options):
    world = World()
    for solid in solids:
        world.add(solid, **options)
    return world


def settled(world, body=BOX, position=(0, 0), **settings):
    mover = Mover(world.add(body, position), up=UP, **settings)
    mover.move((0, 0.25))
    return mover


def run(mover, speed, frames, rise=0.0, before=lambda: None):
    moves, velocity, dt = [], Vec2(0, -rise), 1 / 60
    for _ in range(frames):
        before()
        velocity = Vec2(speed, velocity.y + 900 * dt)
        moves.append(mover.move(velocity * dt))
        velocity = moves[-1].deflect(velocity, dt)
    return moves


def near(*place):
    return pytest.approx(place, abs=1e-6)


def shift(colliders, offset):
    for collider in colliders:
        collider.position += offset
