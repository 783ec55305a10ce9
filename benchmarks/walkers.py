"""Boxes that walk to and fro while gravity presses them onto a tiled floor, and the peers' ways to move them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import peers, scenes

COUNT, WIDTH, HEIGHT, SPEED, FALL = 1000, 12, 24, 3.0, 0.5
BODIES = "Box2D 3, dynamic bodies in one step"


class Walkers(NamedTuple):
    walk: Callable[[float], None]  # moves each one this far sideways, and `FALL` down
    positions: Callable[[], list]
    slack: float  # how far the library's margins may put a walker from the exact place


def starts():
    random = np.random.default_rng(3)
    x = random.uniform(100, scenes.TILES_A_FLOOR * scenes.TILE - 100, COUNT)
    y = random.integers(scenes.FLOORS, size=COUNT) * scenes.FLOOR_GAP + scenes.TILE + HEIGHT / 2
    return list(zip(x.tolist(), y.tolist(), strict=True))


def floors():
    """Return each floor as one box."""
    return [(0, k * scenes.FLOOR_GAP, scenes.TILES_A_FLOOR * scenes.TILE, scenes.TILE) for k in range(scenes.FLOORS)]


def pace(frame):
    return SPEED * scenes.heading(frame + 1)


def _arcade(scene):
    import arcade  # noqa: PLC0415 - slow to import, and not needed without peers

    walls = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=32, lazy=True)
    for x, y in (scene.tiles + scenes.TILE / 2).tolist():
        walls.append(arcade.SpriteSolidColor(scenes.TILE, scenes.TILE, x, y))
    sprites = [arcade.SpriteSolidColor(WIDTH, HEIGHT, x, y) for x, y in starts()]
    engines = [arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=FALL) for sprite in sprites]

    def walk(speed):
        for engine in engines:
            engine.player_sprite.change_x = speed
            engine.update()

    return Walkers(walk, lambda: [sprite.position for sprite in sprites], slack=1)


def _box2d_casts(scene):
    """A single shape cast and no sliding, which flatters it. Box2D 3's binding has neither a mover nor a cast."""
    import Box2D  # noqa: PLC0415

    world = Box2D.b2World()
    tile = Box2D.b2PolygonShape(box=(scenes.TILE / 2, scenes.TILE / 2))
    for center in (scene.tiles + scenes.TILE / 2).tolist():
        world.CreateStaticBody(position=center, shapes=tile)
    box = Box2D.b2PolygonShape(box=(WIDTH / 2, HEIGHT / 2))
    places = [(x, y + 0.1) for x, y in starts()]  # a cast must start clear of the floor
    near, region = [], Box2D.b2AABB()
    question = Box2D.b2TOIInput(proxyA=Box2D.b2DistanceProxy(box), proxyB=Box2D.b2DistanceProxy(tile), tMax=1)
    question.sweepA, question.sweepB = (Box2D.b2Sweep(localCenter=(0, 0), a0=0, a=0, alpha0=0) for _ in range(2))
    path, rest = question.sweepA, question.sweepB

    class Collect(Box2D.b2QueryCallback):
        def ReportFixture(self, fixture):
            near.append(fixture.body.position)
            return True

    collect = Collect()

    def walk(speed):
        for row, (x, y) in enumerate(places):
            region.lowerBound = x - WIDTH / 2 + min(speed, 0), y - HEIGHT / 2 - FALL
            region.upperBound = x + WIDTH / 2 + max(speed, 0), y + HEIGHT / 2
            near.clear()
            world.QueryAABB(collect, region)
            path.c0, path.c = (x, y), (x + speed, y - FALL)
            fraction = 1.0
            for center in near:
                rest.c0 = rest.c = center
                fraction = min(fraction, Box2D.b2TimeOfImpact(question)[1])
            places[row] = x + speed, y - FALL * fraction

    return Walkers(walk, lambda: places, slack=0.2)


def box2d_bodies(scene, merged):
    """Upright capsules that the solver moves all at once. Boxes would snag on the seams."""
    box2d = peers.pyb2d3
    world, bodies = box2d.World(gravity=(0, 0)), box2d.Bodies()
    if merged:
        for x, y, width, height in floors():
            floor = world.create_static_body(position=(x + width / 2, y + height / 2))
            floor.create_shape(box2d.shape_def(), box2d.box(width / 2, height / 2))
    else:
        peers.add_box2d_tiles(world, scene, box2d.shape_def())
    ghost = box2d.shape_def(material=box2d.surface_material(friction=0), filter=box2d.make_filter(group_index=-1))
    spine = (HEIGHT - WIDTH) / 2
    for start in starts():
        body = world.create_dynamic_body(position=start, fixed_rotation=True)
        body.create_shape(ghost, box2d.capsule((0, -spine), (0, spine), WIDTH / 2))
        bodies.append(body)

    def walk(speed):
        bodies.set_linear_velocities(box2d.Vec2(speed / peers.DT, -FALL / peers.DT))
        world.step(peers.DT, 1)

    return Walkers(walk, bodies.get_positions, slack=3)


def peer_walkers(scene):
    return {
        "arcade's platformer engine": _arcade(scene),
        "Box2D 2.3, one shape cast": _box2d_casts(scene),
        BODIES: box2d_bodies(scene, merged=False),
    }
