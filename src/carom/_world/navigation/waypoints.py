# cython: nonecheck=False
"""Turns the way that a search has found into straight segments that stay outside every wall."""

from __future__ import annotations

from ..._geometry.bodies import poses
from ..._native import memory, num, vec
from ..._native.runtime import Block
from ..._values import trig
from . import corners, graph_rows, walls
from .astar import Search
from .corners import Corner
from .wall_grid import WallGrid

BEND = 0.5236  # radians at one waypoint: 30° makes an arc 2.3% longer
MARGIN = 65536.0  # slops. A mover that passes a wall at this distance has not touched it


class Waypoints:
    def __init__(self) -> None:
        self.block, self.count, self.length = Block(), 0, 0.0

    def at(self, index: int) -> complex:
        return memory.points(self.block, 0)[index]

    def add(self, point: complex) -> int:
        if self.count:
            self.length += vec.length(point - self.at(self.count - 1))
        memory.points(self.block, self.count + 1)[self.count] = point
        self.count += 1
        return 0

    def trace(self, search: Search, walker: graph_rows.Walker, limit: float, outward: list[complex] | None) -> int:
        """List the points from a walker to the source, as far as `limit`. `outward` gets each bend's direction."""
        self.count, self.length = 0, 0.0
        self.add(walker.point)
        number, normal = walker.label, walker.leaving
        while number and self.length < limit:
            label = graph_rows.label(search.labels, number)
            corner, start, first = search.space.corner(label.corner), walls.angle_of(normal), self.count
            turn = corners.turn_of(label.side * (start - label.angle))
            parts = num.whole(max(turn, 0.0) / BEND) + 1
            for k in range(1, parts + 1):
                after = label.normal if k == parts else trig.rotation_of(start - label.side * turn * k / parts)
                self.bend(search.grid, corner, normal, after)
                normal = after
            for k in range(first, first if outward is None else self.count):
                outward.append(vec.unit(self.at(k) - corner.center))  # type: ignore[union-attr]
            number, normal = label.parent, label.leaving
        return 0 if number else self.add(search.space.corner(0).center)

    def bend(self, grid: WallGrid, corner: Corner, before: complex, after: complex) -> int:
        """Add the point where two tangents meet. If a wall is in the way, first add a tangent that faces it."""
        center, radius = corner.center, corner.radius
        point = vec.along(center, before + after, radius / (1 + vec.dot(before, after)))
        slop = poses.SLOP * (vec.largest(center) + radius)
        if radius * vec.squared(after - before) < 4 * slop:
            return self.add(point)
        start, end = vec.along(center, before, radius), vec.along(center, after, radius)
        length, ahead, back = vec.length(point - start), vec.unit(point - start), vec.unit(point - end)
        grid.gather_around(point, length)
        gap, facing = -1.0, before
        for k in range(grid.near.count):
            wall = grid.near_wall(k)
            if (
                max(
                    walls.depth_along(wall, start, ahead, length, slop),
                    walls.depth_along(wall, end, back, length, slop),
                )
                < 0
            ):
                continue
            away = walls.offset(wall, center)
            direction, distance = -vec.unit(away), max(0.0, vec.length(away) - wall.radius)
            if gap < 0 or distance < gap or (distance == gap and walls.angle_of(direction) < walls.angle_of(facing)):
                gap, facing = distance, direction
        if gap < 0:
            return self.add(point)
        whole = vec.cross(before, after)
        if min(vec.cross(before, facing) / whole, vec.cross(facing, after) / whole) < 1e-3:
            facing = vec.unit(before + after)
        self.bend(grid, corner, before, facing)
        return self.bend(grid, corner, facing, after)

    def with_margin(self, grid: WallGrid, outward: list[complex]) -> list[complex]:
        """Return the points, each moved a hair outward unless the gap there is too narrow for that."""
        points: list[complex] = []
        margin = MARGIN * poses.SLOP * self.length
        for k in range(self.count):
            margin = max(margin, MARGIN * poses.SLOP * vec.largest(self.at(k)))
        for k in range(self.count):
            points.append(vec.along(self.at(k), outward[k], margin))
        k = 0
        while k + 1 < self.count:
            moved = points[k] != self.at(k) or points[k + 1] != self.at(k + 1)
            if moved and not grid.is_clear_between(points[k], points[k + 1]):
                points[k], points[k + 1] = self.at(k), self.at(k + 1)
                k = max(0, k - 1)
            else:
                k += 1
        return points

    def farthest_in_sight(self, grid: WallGrid, distance: float) -> complex:
        """Return the point that lies `distance` along, or the last waypoint before it that the first can see."""
        start, best, gone = self.at(0), self.at(0), 0.0
        near = MARGIN * poses.SLOP * vec.largest(start)
        for k in range(1, self.count):
            point, step = self.at(k), self.at(k) - self.at(k - 1)
            if gone + vec.length(step) > distance:
                point = vec.along(self.at(k - 1), vec.unit(step), distance - gone)
            if gone > near and not grid.is_clear_between(start, point):
                break
            best, gone = point, gone + vec.length(step)
            if gone >= distance:
                break
        return best
