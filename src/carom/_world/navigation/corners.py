# cython: nonecheck=False
"""A corner is the circle at the end of a wall. Shortest paths bend only on the free arcs of corners."""

from __future__ import annotations

import math

from ..._geometry.bodies import poses
from ..._native import memory, vec
from ..._native.runtime import Block
from ..._values import trig
from . import walls
from .wall_grid import WallGrid

TURN = 6.283185307179586
FUZZ = 1e-6  # radians. The tangent between two circles that touch has only half the digits of their places
NO_ANGLE = 1e-13


class Fan:
    """The tangents that leave a corner on one side, and the cells on which they depend."""

    def __init__(self) -> None:
        self.tangents, self.sightings, self.screens = Block(), Block(), Block()
        self.tangent_count = self.sighting_count = self.screen_count = 0
        self.checked = 0  # the grid's clock when it was last known to be right


class Corner:
    def __init__(self, center: complex, radius: float) -> None:
        self.center, self.radius = center, radius
        self.slack = 4 * FUZZ * self.radius + poses.PADDING * vec.largest(
            self.center
        )  # a distance that may be rounding
        self.uses = self.seen = 0
        self.arc_count = -1  # until it is cut
        self.arcs: Block | None = None  # the first angle of each free arc, and its width
        self.left: Fan | None = None
        self.right: Fan | None = None
        self.searched = self.labels = 0  # its first label in the search that `searched` names

    def free_arcs(self, grid: WallGrid) -> int:
        """Return the number of free arcs."""
        if self.arc_count < 0:
            found = cut(self, grid) if self.radius > 0 else [0.0, TURN]
            if found:
                self.arcs = Block()
                arcs = memory.doubles(self.arcs, len(found))
                for k in range(len(found)):
                    arcs[k] = found[k]
            self.arc_count = len(found) // 2
        return self.arc_count

    def start_of(self, arc: int) -> float:
        return memory.doubles(self.arcs, 0)[2 * arc]  # type: ignore[arg-type]

    def width_of(self, arc: int) -> float:
        return memory.doubles(self.arcs, 0)[2 * arc + 1]  # type: ignore[arg-type]

    def arc_at(self, angle: float) -> int:
        for arc in range(self.arc_count):
            if turn_of(angle - self.start_of(arc)) <= self.width_of(arc) + FUZZ:
                return arc
        return -1

    def point_at(self, angle: float) -> complex:
        return vec.along(self.center, trig.rotation_of(angle), self.radius)


def turn_of(angle: float) -> float:
    """Return the same turn, from just below 0 to just below 2π."""
    while angle < -FUZZ:
        angle += TURN
    while angle >= TURN - FUZZ:
        angle -= TURN
    return angle


def cut(corner: Corner, grid: WallGrid) -> list[float]:
    """Split the circle wherever the outline of a wall crosses it, and keep the parts whose middles are free."""
    center, radius = corner.center, corner.radius
    angles: list[float] = []
    near = grid.gather_around(center, radius)
    for k in range(grid.near.count):
        wall = grid.wall(near[k])
        slop = wall.slop + poses.SLOP * (vec.largest(center) + radius)
        if vec.length(walls.offset(wall, center)) > radius + wall.radius + slop:
            continue
        cross_circle(angles, wall.start - center, wall.radius, radius, slop)
        if wall.length > 0:
            cross_circle(angles, wall.end - center, wall.radius, radius, slop)
            normal = vec.left(wall.axis)
            cross_line(angles, normal, vec.dot(normal, wall.start - center) + wall.radius, radius, slop)
            cross_line(angles, normal, vec.dot(normal, wall.start - center) - wall.radius, radius, slop)
    angles.sort()
    if not angles:
        angles.append(0.0)
    angles.append(angles[0] + TURN)
    found: list[float] = []
    joined, whole, opens = False, True, False
    for k in range(len(angles) - 1):
        low, high = angles[k], angles[k + 1]
        if high - low <= NO_ANGLE:
            continue
        free = grid.is_free(corner.point_at(0.5 * (low + high)))
        if free and joined:
            found[len(found) - 1] = high - found[len(found) - 2]
        elif free:
            found += [low, high - low]
            opens = opens or whole
        joined, whole = free, whole and free
    if whole:
        return [0.0, TURN]
    if joined and opens:  # the last arc runs on into the first
        found[len(found) - 1] = found[0] + found[1] + TURN - found[len(found) - 2]
        del found[:2]
    return found


def cross_circle(angles: list[float], between: complex, other: float, radius: float, slop: float) -> int:
    distance = vec.length(between)
    if distance == 0 or distance > radius + other + slop or distance < abs(radius - other) - slop:
        return 0
    if distance >= radius + other - slop or distance <= abs(radius - other) + slop:  # they touch
        height = -radius if distance < other and radius < other and distance < radius + other - slop else radius
    else:
        height = 0.5 * (distance + (radius - other) * (radius + other) / distance)
    return cross_line(angles, vec.unit(between), max(-radius, min(radius, height)), radius, 0.0)


def cross_line(angles: list[float], normal: complex, height: float, radius: float, slop: float) -> int:
    """Add the angles at which the circle meets the line `normal·point = height`."""
    if abs(height) > radius + slop:
        return 0
    if abs(height) >= radius - slop:
        angles.append(walls.angle_of(normal if height > 0 else -normal))
        return 0
    turn = vec.of(height / radius, math.sqrt((radius - height) * (radius + height)) / radius)
    angles.append(walls.angle_of(vec.rotate(normal, turn)))
    angles.append(walls.angle_of(vec.unrotate(normal, turn)))
    return 0
