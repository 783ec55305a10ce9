"""A user's program: a few known answers, then a long mixed run whose every bit goes into one digest."""

import hashlib
import json
import pickle
import random
import sys

import carom
import carom.debug

SHAPES = [
    carom.Point((0, 0)),
    carom.Segment((-9, -2), (9, 2)),
    carom.Circle((1, 0), 7.3),
    carom.AABB(-6, -4, 12.1, 8),
    carom.OBB((0, 0), 15, 6, 0.3),
    carom.Capsule((-5, 0), (5, 1), 3),
    carom.Sector((0, 0), 12, 0.4, 4),
    carom.Polygon([(-8, -8), (8, -8), (8, 8), (0, -2), (-8, 8)]),
    carom.Polyline([(-8, 0), (0, 6), (8, 0)], radius=1),
    carom.Compound([carom.Circle((-4, 0), 4), carom.AABB(0, -2, 9, 4)]),
]


def known_answers():
    assert carom.Circle((0, 0), 5).contact(carom.AABB(3, -10, 20, 20)).push == (-2, 0)
    world = carom.World()
    for box in carom.tiles(["....", "####"], 16):
        world.add(box, static=True)
    player = world.add(carom.AABB(0, 0, 8, 8))
    assert carom.Mover(player, up=(0, -1)).move((20, 100)).on_floor
    assert world.raycast((60, -16), (60, 48)).fraction == 0.5
    assert "<svg" in carom.debug.to_svg(world)
    assert sys.float_info.min / 2 > 0, "a library linked with fast-math has turned tiny numbers off"


def digest():
    rng, state = random.Random(1), hashlib.sha256()
    world = carom.World()
    for shape in SHAPES * 6:
        world.add(shape, (rng.random() * 120, rng.random() * 120), rng.random() * 6)
    for _ in range(10):
        for collider in world:
            collider.position += (rng.random() - 0.5, rng.random() - 0.5)
            collider.angle += 0.1
        for a, b in world.step().touching():
            state.update(repr((a.id, b.id, a.contact(b))).encode())
        hits = world.raycast_all((-20, rng.random() * 120), (140, rng.random() * 120))
        state.update(repr([(hit.fraction, hit.normal) for hit in hits]).encode())
        world = pickle.loads(pickle.dumps(world))
    assert len(world.pairs()) > 10
    return state.hexdigest()


known_answers()
print(json.dumps({"compiled": carom.compiled, "file": carom.__file__, "digest": digest()}))
