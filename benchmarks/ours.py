"""A scene as a carom world."""

import numpy as np

import carom

from . import reference, scenes
from .report import require
from .timing import Contender

MAKERS = {
    scenes.CIRCLE: lambda size: carom.Circle((0, 0), size),
    scenes.BOX: lambda size: carom.OBB((0, 0), 2 * size, size),
    scenes.CAPSULE: lambda size: carom.Capsule((-0.6 * size, 0), (0.6 * size, 0), 0.4 * size),
    scenes.HEXAGON: lambda size: carom.Polygon((scenes.SKELETONS[scenes.HEXAGON] * size).tolist()),
}


def shapes(scene):
    return [MAKERS[kind](size) for kind, size in zip(scene.kinds.tolist(), scene.sizes.tolist(), strict=True)]


def add_tiles(world, scene):
    if len(scene.tiles):
        world.add_many(carom.AABB(0, 0, scenes.TILE, scenes.TILE), scene.tiles, static=True)


def build(scene, made=None, **options):
    """Return a world and its batch of moving shapes, whose ids come before the tiles'."""
    world = carom.World(**options)
    batch = world.add_many(made or shapes(scene), *scene.poses(0))
    add_tiles(world, scene)
    return world, batch


def contender(scene, made=None, *, ask=None, **options):
    """Return the standard frame: write every pose, then get every overlapping pair."""
    world, batch = build(scene, made, **options)
    ask = ask or carom.World.pair_ids
    poses = []

    def prepare(frame):
        poses[:] = scene.poses(frame)

    def run():
        batch.place(*poses)
        return ask(world)

    return Contender(run, prepare)


def check(scene, contenders):
    """Compare the third frame of new contenders with the reference, and return the number of pairs."""
    expected = reference.pairs(scene, 2)
    for name, one in contenders.items():
        found = [one.frame() for _ in range(3)][-1]
        require(np.array_equal(found, expected), f"{name} gives {len(found)} pairs, the reference {len(expected)}")
    return len(expected)
