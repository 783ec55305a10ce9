"""The other libraries' frames, each in its fastest form.

The two engines move their own bodies and their results are not read, which flatters them.
"""

import os
from functools import partial

import numpy as np
import pyb2d3
import pygame.geometry
import pymunk

from . import reference, scenes
from .report import require
from .timing import Contender

DT = 1 / 60
NAMES = ["pymunk tree", "pymunk hash", "Box2D", "Box2D threads", "Shapely", "SciPy", "pygame-ce"]

pyb2d3.set_length_units_per_meter(32)  # its margins then suit pixels, and its tree changes less often


def tile_corners(x, y):
    return [(x, y), (x + scenes.TILE, y), (x + scenes.TILE, y + scenes.TILE), (x, y + scenes.TILE)]


def pymunk_space(scene, *, hashed=False, sensor=True):
    """Return a space and its moving bodies."""
    space, bodies = pymunk.Space(), []
    if hashed:
        space.use_spatial_hash(5 * float(np.median(scene.sizes)), 4 * (len(scene) + len(scene.tiles)))
    for corners, radius, position, angle in scene.bodies():
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position, body.angle = position, angle
        if len(corners) == 1:
            shape = pymunk.Circle(body, radius)
        elif len(corners) == 2:
            shape = pymunk.Segment(body, *corners, radius)
        else:
            shape = pymunk.Poly(body, corners)
        shape.sensor = sensor
        space.add(body, shape)
        bodies.append(body)
    # Chipmunk never rebalances its tree, which tiles added in rows would turn into a list.
    for x, y in np.random.default_rng(0).permutation(scene.tiles).tolist():
        space.add(pymunk.Poly(space.static_body, tile_corners(x, y)))
    return space, bodies


def box2d_world(scene, *, threads=False, sensor=True):
    """Return a world and its moving bodies."""
    pool = pyb2d3.ThreadPool(os.cpu_count()) if threads else None
    world, bodies = pyb2d3.World(thread_pool=pool, gravity=(0, 0)), []
    world.sleeping_enabled = world.continuous_enabled = False
    definition = pyb2d3.shape_def(is_sensor=sensor, enable_sensor_events=sensor)
    for corners, radius, position, angle in scene.bodies():
        body = world.create_kinematic_body(position=position, rotation=pyb2d3.make_rot(angle))
        if len(corners) == 1:
            body.create_shape(definition, pyb2d3.circle(radius=radius))
        elif len(corners) == 2:
            body.create_shape(definition, pyb2d3.capsule(*corners, radius))
        else:
            body.create_shape(definition, pyb2d3.polygon(corners))
        bodies.append(body)
    add_box2d_tiles(world, scene, pyb2d3.shape_def(enable_sensor_events=True))
    return world, bodies


def add_box2d_tiles(world, scene, definition):
    half = scenes.TILE / 2
    square = pyb2d3.box(half, half)
    for x, y in scene.tiles.tolist():
        world.create_static_body(position=(x + half, y + half)).create_shape(definition, square)


def _self_moving(scene, bodies, velocity_name, step):
    def prepare(frame):
        if frame % scenes.LEG == 1:
            rate = scenes.heading(frame) / DT
            motions = zip(bodies, (scene.velocities * rate).tolist(), (scene.spins * rate).tolist(), strict=True)
            for body, velocity, spin in motions:
                setattr(body, velocity_name, tuple(velocity))
                body.angular_velocity = spin

    return Contender(step, prepare)


def _pymunk(scene, hashed):
    space, bodies = pymunk_space(scene, hashed=hashed)
    return _self_moving(scene, bodies, "velocity", partial(space.step, DT))


def _box2d(scene, threads):
    world, bodies = box2d_world(scene, threads=threads)
    return _self_moving(scene, bodies, "linear_velocity", partial(world.step, DT, 1))


def _given_poses(scene, find_pairs):
    poses = []

    def prepare(frame):
        poses[:] = scene.poses(frame)

    return Contender(lambda: find_pairs(*poses), prepare)


def _pygame(scene):
    circles = [pygame.geometry.Circle(0, 0, radius) for radius in scene.sizes.tolist()]

    def find_pairs(positions, _angles):
        for circle, position in zip(circles, positions.tolist(), strict=True):
            circle.center = position
        return [(a, b) for b, circle in enumerate(circles) for a in circle.collidelistall(circles[:b])]

    return _given_poses(scene, find_pairs)


def contenders(scene):
    made = {
        "pymunk tree": _pymunk(scene, hashed=False),
        "pymunk hash": _pymunk(scene, hashed=True),
        "Box2D": _box2d(scene, threads=False),
        "Box2D threads": _box2d(scene, threads=True),
        "Shapely": _given_poses(scene, partial(reference.shapely_pairs, scene, reference.tile_tree(scene))),
    }
    if scene.only_circles:
        made["SciPy"] = _given_poses(scene, lambda positions, _: reference.scipy_pairs(scene.sizes, positions))
        if len(scene) <= 1000:  # it has no index
            made["pygame-ce"] = _pygame(scene)
    return made


def check_engines():
    """Show that the engines, set up as they are timed, do find the pairs. Their margins allow a few more or fewer."""
    scene = scenes.mixed(1000)
    expected = len(reference.pairs(scene, 0))
    counts = {}
    for hashed in (False, True):
        space, _ = pymunk_space(scene, hashed=hashed)
        begun = []
        space.on_collision(begin=lambda _arbiter, _space, begun: begun.append(1), data=begun)
        space.step(DT)
        counts[NAMES[hashed]] = len(begun)
    world, _ = box2d_world(scene)
    world.step(DT, 1)
    counts["Box2D"] = world.get_sensor_events().begin_count / 2  # each of two sensors reports the other
    for name, count in counts.items():
        require(abs(count - expected) < 0.03 * expected, f"{name} finds {count} pairs, the reference {expected}")
