# header only
"""A wall is an edge of a solid, grown by the radius of the circle. The circle's centre must stay out of every wall."""

from math import sqrt

from ..._native import int64_t, memory, vec


class Wall:
    """A capsule; or, if `first` is not zero, the sector of it from the direction `first` to `last`."""

    start = end = axis = first = last = 0j
    length = radius = slop = 0.0
    start_corner = end_corner = 0
    uses = 0  # the solids that have this edge
    seen = int64_t()


walls, wall_of = memory.view(Wall), memory.element(Wall)


def reach_of(wall: Wall, slop: float) -> float:
    """Return the distance from the core within which a point is really inside. Half of a wall always blocks."""
    return max(wall.radius - wall.slop - slop, 0.5 * wall.radius)


def offset(wall: Wall, point: complex) -> complex:
    """Return the vector to a point from the nearest point of the core."""
    along = vec.dot(point - wall.start, wall.axis)
    if along <= 0:
        return point - wall.start
    if along >= wall.length:
        return point - wall.end
    return vec.scale(vec.left(wall.axis), vec.cross(wall.axis, point - wall.start))


def faces(wall: Wall, direction: complex) -> bool:
    if vec.is_zero(wall.first):
        return True
    if vec.cross(wall.first, direction) < 0 or vec.cross(direction, wall.last) < 0:
        return False
    return vec.dot(wall.first, wall.last) <= 0 or vec.dot(wall.first, direction) >= 0


def covers(wall: Wall, point: complex, slop: float) -> bool:
    away, reach = offset(wall, point), reach_of(wall, slop)
    return vec.squared(away) < reach * reach and faces(wall, away)


def depth_along(wall: Wall, origin: complex, ahead: complex, length: float, slop: float) -> float:
    """Return the distance along a segment to one of its points that is inside the wall, or -1."""
    reach, a, b = reach_of(wall, slop), vec.unrotate(wall.start - origin, ahead), vec.unrotate(wall.end - origin, ahead)
    if min(a.imag, b.imag) >= reach or max(a.imag, b.imag) <= -reach:
        return -1.0
    if min(a.real, b.real) >= length + reach or max(a.real, b.real) <= -reach:
        return -1.0
    if wall.length == 0:
        along = max(0.0, min(length, a.real))
        away = vec.of(along - a.real, -a.imag)
        return along if vec.squared(away) < reach * reach and faces(wall, vec.rotate(away, ahead)) else -1.0
    if (a.imag < 0) != (b.imag < 0):
        along = a.real + (b.real - a.real) * (a.imag / (a.imag - b.imag))
        if 0 <= along <= length:
            return along
    if 0 <= a.real <= length and abs(a.imag) < reach:
        return a.real
    if 0 <= b.real <= length and abs(b.imag) < reach:
        return b.real
    if covers(wall, origin, slop):
        return 0.0
    return length if covers(wall, vec.along(origin, ahead, length), slop) else -1.0


def tangent(between: complex, shift: float) -> complex:
    """Return the direction of the line that passes `shift` farther to the right of a point than of the origin."""
    squared = vec.squared(between)
    if shift * shift >= squared:
        return vec.scale(vec.left(vec.unit(between)), -1.0 if shift > 0 else 1.0)
    return vec.scale(vec.unrotate(between, vec.of(sqrt(squared - shift * shift), shift)), 1 / squared)


def angle_of(direction: complex) -> float:
    """Return the angle of a unit vector, from 0 to 2π, with the same bits on every platform."""
    x, y = abs(direction.real), abs(direction.imag)
    small, large, eighth = min(x, y), max(x, y), 0.0
    if small > 0.41421356237309503 * large:
        small, large, eighth = (small - large) * 0.7071067811865476, (small + large) * 0.7071067811865476, 1.0
    t = small / (1 + large)  # the tangent of half the angle, which is below 0.2
    z = t * t
    series = 1.0 / 13 - z * (1.0 / 15 - z * (1.0 / 17 - z * (1.0 / 19 - z * (1.0 / 21))))
    series = 1 - z * (1.0 / 3 - z * (1.0 / 5 - z * (1.0 / 7 - z * (1.0 / 9 - z * (1.0 / 11 - z * series)))))
    angle = 2 * t * series + eighth * 0.7853981633974483
    if y > x:
        angle = 1.5707963267948966 - angle
    if direction.real < 0:
        angle = 3.141592653589793 - angle
    return 6.283185307179586 - angle if direction.imag < 0 else angle
