# cython: nonecheck=False
"""The outline of the free space: the free arcs of the corners, and the free stretches of the walls' sides."""

from __future__ import annotations

import math
from typing import Any

from ..._geometry.bodies import poses
from ..._native import num, runtime, vec
from . import corners, walls
from .corners import Corner
from .free_space import FreeSpace
from .wall_grid import WallGrid


def nearest_free(space: FreeSpace, point: complex, solid: bool) -> complex:
    """Return the free point nearest to a point. Without `solid`, the depths of a solid count as free."""
    grid = space.grid
    if grid.is_free(point):
        if not (solid and space.is_in_solid(point)):
            return point
    else:
        out = out_of_deepest(grid, point)
        if grid.is_free(out) and not (solid and space.is_in_solid(out)):
            return out
    reach = first_reach(space, point)
    while True:  # there is free space beyond the outermost wall
        for _, x, y in outline_near(space, point, reach):
            if not (solid and space.is_in_solid(vec.of(x, y))):
                return vec.of(x, y)
        if reach > 1e14:
            return point
        reach *= 2


def first_reach(space: FreeSpace, point: complex) -> float:
    return space.radius + 1e6 * poses.SLOP * vec.largest(point) + 1e-9


def out_of_deepest(grid: WallGrid, point: complex) -> complex:
    """Return the way out of the wall that a point is deepest in. If that is free, no free point is nearer."""
    grid.begin_gathering()
    grid.gather_cell(grid.cell_at(point))
    deepest, best = 0.0, point
    for k in range(grid.near.count):
        wall = grid.near_wall(k)
        away = walls.offset(wall, point)
        depth = wall.radius - vec.length(away)
        if depth >= deepest and not vec.is_zero(away) and walls.faces(wall, away):
            out = vec.along(point - away, vec.unit(away), wall.radius)
            if depth > deepest or out.real < best.real or (out.real == best.real and out.imag < best.imag):
                deepest, best = depth, out
    return best


def outline_near(space: FreeSpace, point: complex, reach: float) -> list[Any]:
    """Return the distance, x and y of the nearest point of each part of the outline within reach, in order."""
    grid = space.grid
    near = grid.gather_around(point, reach)
    numbers: list[int] = []
    ends: set[int] = set()
    for k in range(grid.near.count):
        numbers.append(near[k])
        ends.update((grid.near_wall(k).start_corner, grid.near_wall(k).end_corner))
    points: list[complex] = []
    for number in numbers:
        wall = grid.wall(number)
        along = vec.dot(point - wall.start, wall.axis)
        for k in range(2 if wall.length > 0 else 0):
            origin = side_of(wall, k)
            if abs(vec.cross(wall.axis, point - origin)) <= reach:
                for low, high in stretches(
                    grid, wall, origin, max(0.0, along - reach), min(wall.length, along + reach)
                ):
                    points.append(vec.along(origin, wall.axis, max(low, min(high, along))))
        runtime.poll()
    for number in ends:
        corner = space.corner(number)
        if abs(vec.length(point - corner.center) - corner.radius) <= reach:
            add_arc_points(grid, corner, vec.unit(point - corner.center), points)
    found = []
    for each in points:
        if vec.length(each - point) <= reach and grid.is_free(each):
            found.append((vec.length(each - point), each.real, each.imag))
    found.sort()
    return found


def add_arc_points(grid: WallGrid, corner: Corner, direction: complex, points: list[complex]) -> int:
    for arc in range(corner.free_arcs(grid)):
        if corner.width_of(arc) != corners.TURN:
            points.append(corner.point_at(corner.start_of(arc)))
            points.append(corner.point_at(corner.start_of(arc) + corner.width_of(arc)))
    if corner.arc_at(walls.angle_of(direction)) >= 0:
        points.append(vec.along(corner.center, direction, corner.radius))
    return 0


def side_of(wall: walls.Wall, side: int) -> complex:
    return vec.along(wall.start, vec.left(wall.axis), wall.radius if side else -wall.radius)


def stretches(grid: WallGrid, wall: walls.Wall, origin: complex, start: float, end: float) -> list[Any]:
    """Return the free stretches of a side between two distances along it. It is cut as a corner is."""
    cuts, axis = [start, end], wall.axis
    if start > end:
        return []
    grid.gather(grid.beam(vec.along(origin, axis, start), axis, end - start, 0.0, 0.0))
    for k in range(grid.near.count):
        other = grid.near_wall(k)
        if walls.depth_along(other, origin, axis, wall.length, wall.slop) < 0:
            continue
        lean = vec.cross(other.axis, axis)
        for j in range(2):
            at = vec.unrotate((other.end if j else other.start) - origin, axis)
            half = math.sqrt(max(0.0, (other.radius - at.imag) * (other.radius + at.imag)))
            cuts += [at.real - half, at.real + half]
            if lean != 0 and other.length > 0:
                cuts.append(vec.cross(other.axis, side_of(other, j) - origin) / lean)
    cuts.sort()
    found: list[Any] = []
    for k in range(len(cuts) - 1):
        low, high = cuts[k], cuts[k + 1]
        if start <= low < high <= end and grid.is_free(vec.along(origin, axis, 0.5 * (low + high))):
            if found and found[len(found) - 1][1] == low:
                low = found.pop()[0]
            found.append((low, high))
    return found


def outline(space: FreeSpace) -> list[list[complex]]:
    """Return the whole outline as polylines, to draw."""
    grid, lines = space.grid, []
    for number in space.wall_numbers.values():
        wall = grid.wall(number)
        for k in range(2 if wall.length > 0 else 0):
            origin = side_of(wall, k)
            for low, high in stretches(grid, wall, origin, 0.0, wall.length):
                if not space.is_in_solid(vec.along(origin, wall.axis, 0.5 * (low + high))):
                    lines.append([vec.along(origin, wall.axis, low), vec.along(origin, wall.axis, high)])
    for number in space.corner_numbers.values():
        corner = space.corner(number)
        for arc in range(corner.free_arcs(grid)):
            start, width = corner.start_of(arc), corner.width_of(arc)
            if space.is_in_solid(corner.point_at(start + 0.5 * width)):
                continue
            parts = num.whole(8 * width) + 1
            lines.append([])
            for k in range(parts + 1):
                point = corner.point_at(start + width * k / parts)
                if grid.is_covered(point, -1e-6 * corner.radius):
                    lines[len(lines) - 1].append(point)
                else:  # it is off the rim of a sector
                    lines.append([])
    return sorted([line for line in lines if len(line) > 1], key=repr)
