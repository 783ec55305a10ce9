# cython: nonecheck=False
"""The edges of the tangent graph. A corner's fan is made when a search first needs it, and kept until a cell that it
can see is edited.
"""

from __future__ import annotations

import math

from ..._geometry.bodies import poses
from ..._native import memory, num, runtime, vec
from ..._native.runtime import Block
from ..._values import trig
from . import corners, graph_rows, wall_grid, walls
from .corners import Corner, Fan
from .free_space import FreeSpace
from .wall_grid import WallGrid

WEDGE = 0.2  # radians: the widest bundle of rays that one wall is asked to stop
FAR = 1e14  # beyond every coordinate
DEEP = 0.125  # more than the slop of any segment, so a point this deep in a wall blocks them all


def fan_of(space: FreeSpace, corner: Corner, side: float) -> Fan:
    grid, fan = space.grid, corner.left if side > 0 else corner.right
    if fan is None or not is_current(grid, fan):
        fan = Fan()
        look(grid, corner, side, fan)
        connect(space, corner, side, fan)
        if side > 0:
            corner.left = fan
        else:
            corner.right = fan
    fan.checked = grid.clock
    return fan


def is_current(grid: WallGrid, fan: Fan) -> bool:
    if fan.checked == grid.clock:
        return True
    if fan.checked < grid.laid_out:
        return False
    sightings, k = graph_rows.sightings(fan.sightings, 0), 0
    while k < fan.sighting_count and grid.cell(sightings[k].cell).edited <= fan.checked:
        k += 1
    return k == fan.sighting_count


def look(grid: WallGrid, corner: Corner, side: float, fan: Fan) -> int:
    """List every cell that a ray from a free arc can reach, and some more."""
    count = corner.free_arcs(grid)
    grid.stamp += 1
    sight(grid, fan, grid.beam(corner.center, vec.of(1.0, 0.0), 0.0, corner.radius, 0.0), math.inf, -math.inf)
    for arc in range(count):
        low, width = corner.start_of(arc) - 2 * corners.FUZZ, corner.width_of(arc) + 4 * corners.FUZZ
        parts, low_wall = num.whole(width / WEDGE) + 1, cast(grid, corner, side, low)
        for k in range(parts):
            high = low + width * (k + 1) / parts
            high_wall = cast(grid, corner, side, high)
            look_between(grid, corner, side, fan, low + width * k / parts, high, low_wall, high_wall)
            low_wall = high_wall
    return 0


def cast(grid: WallGrid, corner: Corner, side: float, angle: float) -> int:
    normal = trig.rotation_of(angle)
    return grid.cast(vec.along(corner.center, normal, corner.radius), vec.scale(vec.left(normal), side), FAR, DEEP)


def look_between(
    grid: WallGrid, corner: Corner, side: float, fan: Fan, low: float, high: float, low_wall: int, high_wall: int
) -> int:
    """Split a wedge of rays until one wall stops both its edges. That wall is convex, so it stops the rays between."""
    while True:
        middle, width, first, last = 0.5 * (low + high), high - low, trig.rotation_of(low), trig.rotation_of(high)
        length = min(stop(grid, corner, side, first, last, low_wall), stop(grid, corner, side, first, last, high_wall))
        if length < FAR or max(low_wall, high_wall) < 0:
            break
        # The ray through a wall's end also meets the next wall, however thin the two are.
        split = end_between(grid, corner, side, low, high, low_wall)
        split = split if split > low else end_between(grid, corner, side, low, high, high_wall)
        if split == low and width * (grid.columns + grid.rows) <= 0.25:
            break
        split = split if split > low else middle
        wall = cast(grid, corner, side, split)
        if split < middle:  # only the smaller part recurses, which keeps the stack shallow
            look_between(grid, corner, side, fan, low, split, low_wall, wall)
            low, low_wall = split, wall
        else:
            look_between(grid, corner, side, fan, split, high, wall, high_wall)
            high, high_wall = split, wall
    normal = trig.rotation_of(middle)
    origin, ahead = vec.along(corner.center, normal, corner.radius), vec.scale(vec.left(normal), side)
    return sight(grid, fan, grid.beam(origin, ahead, length, 0.5 * width * corner.radius, 0.5 * width), low, high)


def end_between(grid: WallGrid, corner: Corner, side: float, low: float, high: float, wall: int) -> float:
    """Return the angle of the ray through an end of a wall, if that is well inside a wedge; otherwise `low`."""
    for k in range(2 if wall >= 0 else 0):
        between = (grid.wall(wall).end if k else grid.wall(wall).start) - corner.center
        ahead = walls.tangent(between, -side * corner.radius)
        turn = corners.turn_of(walls.angle_of(vec.scale(vec.left(ahead), -side)) - low)
        if 1e-4 < turn < high - low - 1e-4:
            return low + turn
    return low


def stop(grid: WallGrid, corner: Corner, side: float, first: complex, last: complex, wall: int) -> float:
    """Return a length within which a wall stops all the rays that leave between two normals, or `FAR`."""
    if wall < 0:
        return FAR
    longest = 0.0
    for k in range(2):
        normal = last if k else first
        origin, ahead = vec.along(corner.center, normal, corner.radius), vec.scale(vec.left(normal), side)
        length = walls.depth_along(grid.wall(wall), origin, ahead, FAR, DEEP)
        if length <= corner.radius * vec.cross(first, last):  # the two rays may have yet to cross
            return FAR
        longest = max(longest, length)
    return longest


def sight(grid: WallGrid, fan: Fan, beam: graph_rows.Beam, low: float, high: float) -> int:
    listed = grid.cover(beam)
    for k in range(grid.listed.count):
        cell = grid.cell(listed[k])
        if cell.listed != grid.stamp:
            cell.listed, cell.sighting = grid.stamp, fan.sighting_count
            sighting = graph_rows.sighting(fan.sightings, fan.sighting_count)
            sighting.cell, sighting.low, sighting.high, sighting.count = listed[k], low, high, graph_rows.UNLISTED
            fan.sighting_count += 1
        else:
            sighting = graph_rows.sighting(fan.sightings, cell.sighting)
            sighting.low, sighting.high = min(sighting.low, low), max(sighting.high, high)
    return runtime.poll()


def connect(space: FreeSpace, corner: Corner, side: float, fan: Fan) -> int:
    """Find the clear tangents to the corners in sight. They are sorted, so that earlier edits cannot break a tie."""
    grid = space.grid
    grid.begin_gathering()
    for k in range(fan.sighting_count):
        grid.gather_cell(graph_rows.sighting(fan.sightings, k).cell)
    near, count, room = memory.ints(grid.near.block, 0), 0, Block()
    others = memory.ints(room, 2 * grid.near.count)
    for k in range(2 * grid.near.count):
        wall = grid.wall(near[k >> 1])
        number = wall.end_corner if k & 1 else wall.start_corner
        other = space.corner(number)
        if other.seen != grid.stamp and other.arc_count != 0 and not vec.is_zero(other.center - corner.center):
            other.seen, others[count] = grid.stamp, number
            count += 1
    found: list[tuple[float, float, float, float, float, float, float, int, complex]] = []
    for k in range(2 * count):
        other, other_side = space.corner(others[k >> 1]), -1.0 if k & 1 else 1.0
        between, shift = other.center - corner.center, other_side * other.radius - side * corner.radius
        if shift * shift > vec.squared(between) and abs(shift) > vec.length(between) + corner.slack + other.slack:
            continue
        ahead = walls.tangent(between, shift)
        leaving = vec.scale(vec.left(ahead), -side)
        angle = walls.angle_of(leaving)
        if corner.arc_at(angle) < 0 or other.free_arcs(grid) == 0:
            continue
        arriving, length = walls.angle_of(vec.scale(leaving, side * other_side)), max(0.0, vec.dot(between, ahead))
        if other.arc_at(arriving) >= 0 and grid.is_clear(
            vec.along(corner.center, leaving, corner.radius), ahead, length
        ):
            x, y = other.center.real, other.center.imag
            found.append((angle, length, x, y, other.radius, other_side, arriving, others[k >> 1], leaving))
        runtime.poll()
    found.sort()
    for k in range(len(found) - 1, -1, -1):  # from the last, so that the block grows once
        tangent = graph_rows.tangent(fan.tangents, k)
        tangent.angle, tangent.length, _, _, _, tangent.side, tangent.arriving_angle, tangent.corner, leaving = found[k]
        tangent.leaving, tangent.arriving = leaving, vec.scale(leaving, side * tangent.side)
    fan.tangent_count = len(found)
    return 0


def list_screens(grid: WallGrid, corner: Corner, side: float, fan: Fan, sighting: graph_rows.Sighting) -> int:
    """List the walls that may lie between a corner and a cell, so that a crowd there need not each walk the grid.

    A wall that comes or goes while the fan is current lies behind another in the list, and so changes no answer.
    """
    if grid.is_at_border(sighting.cell):
        sighting.count = graph_rows.UNBOUNDED
        return 0
    between, radius = grid.middle_of(sighting.cell) - corner.center, corner.radius
    half, distance = 0.71 * grid.size + poses.PADDING * vec.largest(corner.center), vec.length(between)
    nearest = math.sqrt(max(0.0, max(0.0, distance - half) * (distance - half) - radius * radius))
    ahead, length = walls.tangent(between, -side * radius), distance + half
    normal = vec.scale(vec.left(ahead), -side)
    origin, spread = vec.along(corner.center, normal, radius), half / max(nearest, half)  # no ray turns by more
    pad, slope, turn = radius * spread, spread, trig.rotation_of(spread)
    first, last = vec.unrotate(normal, turn), vec.rotate(normal, turn)
    if spread < 0.7:
        grid.gather(grid.beam(origin, ahead, length, pad, slope))
        slope = spread / (1 - 0.5 * spread * spread)  # as measured along the middle ray
        pad *= 1 + slope
    else:
        pad, slope = 2 * radius + length, 0.0
        grid.gather(grid.beam(corner.center, vec.unit(between), distance, max(radius, half), 0.0))
    screens, count = memory.ints(fan.screens, fan.screen_count + grid.near.count), 0
    for k in range(grid.near.count):
        wall, number = grid.near_wall(k), memory.ints(grid.near.block, 0)[k]
        a, b = vec.unrotate(wall.start - origin, ahead), vec.unrotate(wall.end - origin, ahead)
        reach = pad + wall.radius * (1 + 0.5 * slope * slope)
        if min(a.imag - slope * a.real, b.imag - slope * b.real) > reach or min(a.real, b.real) > length + reach:
            continue
        if max(a.imag + slope * a.real, b.imag + slope * b.real) < -reach or max(a.real, b.real) < -reach:
            continue
        if spread < 0.7 and stop(grid, corner, side, first, last, number) < nearest:
            sighting.count = graph_rows.HIDDEN
            return 0
        screens[fan.screen_count + count] = number
        count += 1
    sighting.first, sighting.count = fan.screen_count, count
    fan.screen_count += count
    return 0


def is_screened(
    grid: WallGrid, fan: Fan, sighting: graph_rows.Sighting, origin: complex, ahead: complex, length: float
) -> bool:
    """Say whether a wall blocks a ray of the fan to a point in a sighted cell."""
    if sighting.count < 0:
        return not grid.is_clear(origin, ahead, length)
    screens, slop = memory.ints(fan.screens, 0), wall_grid.slop_along(origin, length)
    for k in range(sighting.first, sighting.first + sighting.count):
        wall = grid.wall(screens[k])
        if walls.depth_along(wall, origin, ahead, length, slop) >= 0 and wall.uses:
            screens[k], screens[sighting.first] = screens[sighting.first], screens[k]  # it may block the next too
            return True
    return False
