"""The contact of two circles, capsules, boxes or small convex polygons, without the general routine's overheads.

Each is a core of corners, grown by a radius. The normal, the depth and the point are the general routine's, to within
rounding. Ties and mere touching are left to that routine, because rounding decides them.
"""

import math

from ..._native import vec
from ..._native.runtime import Block
from .. import outputs
from ..bodies import poses, structs
from . import faces

PARALLEL = 3.552713678800501e-15  # 2**-48: faces at an angle with this sine are one face, to well within slop


def kind_of(body: structs.Body) -> int:
    """Return the corners of a body's core, or 0 if it has no closed form."""
    return body.geometry.pieces[0].corners if body.geometry.simple else 0


def contact(a: structs.Body, b: structs.Body, room: Block, output: outputs.PenetrationOutput) -> bool:
    """Fill in the contact of two bodies that overlap, or return False to leave it to the general routine."""
    if a.flags & b.flags & structs.DISC:
        return of_circles(a.position, a.reach, b.position, b.reach, output)
    mine, theirs = kind_of(a), kind_of(b)
    if mine == 0 or theirs == 0:
        return False
    if mine == 1 and theirs == 1:
        my_arcs, their_arcs = a.geometry.arcs, b.geometry.arcs
        my_center = vec.rotate(my_arcs[0].point, a.rotation) + a.position
        their_center = vec.rotate(their_arcs[0].point, b.rotation) + b.position
        return of_circles(my_center, my_arcs[0].radius, their_center, their_arcs[0].radius, output)
    ring = faces.ring(room, 2 * mine + theirs + 1)
    if mine <= theirs:
        return of_cores(a, b, ring, output)
    found = of_cores(b, a, ring, output)
    output.normal = -output.normal
    return found


def of_circles(a: complex, a_radius: float, b: complex, b_radius: float, output: outputs.PenetrationOutput) -> bool:
    apart, reach = vec.length(a - b), a_radius + b_radius
    normal = vec.unit(a - b)
    output.normal, output.depth = normal, max(0.0, reach - apart)
    output.point = vec.along(b, normal, apart * b_radius / reach) if reach > 0 else b
    return True


def of_cores(a: structs.Body, b: structs.Body, ring: list[faces.Face], output: outputs.PenetrationOutput) -> bool:
    """Work in the coordinates of `b`, which has at least two corners, and no fewer than `a`."""
    end = merge(a, b, ring)
    best, gap, runner_up = 0, -math.inf, -math.inf
    for k in range(1, end):
        own = vec.dot(ring[k].normal, ring[k].mine - ring[k].theirs)
        runner_up = max(runner_up, min(gap, own))
        best = k if own > gap else best
        gap = max(gap, own)
    slop = max(poses.slop_of(a), poses.slop_of(b))
    if end == 0 or gap - runner_up <= 4 * slop:
        return False

    their_radius = b.geometry.pieces[0].radius
    radius = a.geometry.pieces[0].radius + their_radius
    normal = ring[best].normal
    short_of_end = vec.cross(normal, corner(ring, best))
    if short_of_end >= 0 and vec.cross(normal, corner(ring, best - 1)) <= 0:
        near = on_face(ring, best, short_of_end, their_radius)
        output.normal = world_normal(a, b, ring, best)
    elif gap > 0:
        best = best if short_of_end < 0 else best - 1
        normal, gap = vec.unit(-corner(ring, best)), vec.length(corner(ring, best))
        near = vec.along(ring[best].theirs, normal, their_radius)
        output.normal = vec.rotate(normal, b.rotation)
    else:
        return False
    output.depth = radius - gap
    if output.depth <= 4 * slop:
        return False
    if not mix_with_far_side(ring, end, best, normal, near, radius, their_radius, slop, output):
        return False
    output.point = vec.rotate(output.point, b.rotation) + b.position
    return True


def merge(a: structs.Body, b: structs.Body, ring: list[faces.Face]) -> int:
    """Write the difference of the cores, and return where it ends; 0 if rounding leaves the order of faces in doubt."""
    mine, theirs = a.geometry.arcs, b.geometry.arcs
    m, n = a.geometry.pieces[0].corners, b.geometry.pieces[0].corners
    rotation, position = vec.unrotate(a.rotation, b.rotation), vec.unrotate(a.position - b.position, b.rotation)
    end = 1
    if m == 1:
        center = vec.rotate(mine[0].point, rotation) + position
        for j in range(n):
            ring[end].normal, ring[end].theirs, ring[end].mine = theirs[j].normal, theirs[j].point, center
            end += 1
        return close(ring, end)

    # Past the room for the difference go the corners of `a`, each with the reversed normal of the face after it.
    placed, i = m + n + 1, -1
    normal = theirs[0].normal
    passed = is_passed(-vec.rotate(mine[0].normal, rotation), normal)
    for k in range(m):
        after = -vec.rotate(mine[k + 1 if k + 1 < m else 0].normal, rotation)
        ring[placed + k].mine, ring[placed + k].normal = vec.rotate(mine[k].point, rotation) + position, after
        was_passed, passed = passed, is_passed(after, normal)
        i = k if was_passed & (not passed) else i
    if i < 0 or vec.dot(ring[placed + (i - 1 if i else m - 1)].normal, normal) < -0.999999:
        return 0
    j = 0
    while j < n:
        if end == placed:
            return 0
        ring[end].normal, ring[end].theirs, ring[end].mine = normal, theirs[j].point, ring[placed + i].mine
        end += 1
        my_next, their_next = ring[placed + i].normal, theirs[j + 1 if j + 1 < n else 0].normal
        order = vec.cross(my_next, their_next)
        if abs(order) <= PARALLEL and vec.dot(my_next, their_next) < 0:
            return 0
        normal = my_next if order > PARALLEL else their_next
        i += order >= -PARALLEL
        i = i if i < m else 0
        j += order <= PARALLEL
    return close(ring, end)


def is_passed(normal: complex, current: complex) -> bool:
    """Say whether a normal is the current one, or less than half a turn before it."""
    order = vec.cross(normal, current)
    return order > 0 if abs(order) > PARALLEL else vec.dot(normal, current) > 0


def close(ring: list[faces.Face], end: int) -> int:
    """Repeat the last face at 0, so that every face has one before it."""
    ring[0].theirs, ring[0].mine = ring[end - 1].theirs, ring[end - 1].mine
    return end


def corner(ring: list[faces.Face], k: int) -> complex:
    return ring[k].theirs - ring[k].mine


def on_face(ring: list[faces.Face], k: int, short_of_end: float, radius: float) -> complex:
    """Return the point of the second body for a place on a face of the difference. Flush faces meet in the middle."""
    normal = ring[k].normal
    their_length = vec.cross(normal, ring[k].theirs - ring[k - 1].theirs)
    my_length = vec.cross(normal, ring[k - 1].mine - ring[k].mine)
    back = 0.5 * (max(0.0, short_of_end - my_length) + min(their_length, short_of_end))
    return vec.along(vec.along(ring[k].theirs, vec.left(normal), -back), normal, radius)


def world_normal(a: structs.Body, b: structs.Body, ring: list[faces.Face], k: int) -> complex:
    """Return a face's normal as its own body has it: turned there and back, a level floor's would lean."""
    normal = vec.rotate(ring[k].normal, b.rotation)
    if b.rotation.imag == 0 or not vec.is_zero(ring[k].theirs - ring[k - 1].theirs):
        return normal
    arcs, local = a.geometry.arcs, vec.unrotate(-normal, a.rotation)
    for i in range(a.geometry.pieces[0].corners):
        if vec.largest(arcs[i].normal - local) <= PARALLEL:
            return -vec.rotate(arcs[i].normal, a.rotation)
    return normal


def mix_with_far_side(
    ring: list[faces.Face],
    end: int,
    k: int,
    normal: complex,
    near: complex,
    radius: float,
    their_radius: float,
    slop: float,
    output: outputs.PenetrationOutput,
) -> bool:
    """Set the point as `MinkowskiDifference.shared_point` does. The far side is sought onward from face `k`."""
    aside = vec.cross(normal, corner(ring, k))
    for _ in range(1, end):
        before, k = k, k + 1 if k + 1 < end else 1
        face, onward = ring[k].normal, vec.cross(normal, corner(ring, k))
        swell = radius * vec.cross(normal, face)
        if aside + swell < -slop:  # on the arc before this face
            half = math.sqrt(max(0.0, (radius - aside) * (radius + aside)))
            outward = vec.along(vec.scale(normal, -half), vec.left(normal), -aside)
            far = vec.along(ring[before].theirs, outward, their_radius / radius)
            back = half - vec.dot(normal, corner(ring, before))
        elif onward + swell < 0:
            length = vec.cross(face, corner(ring, k) - corner(ring, before))
            short_of_end = length * (onward + swell) / (onward + swell - max(0.0, aside + swell))
            far = on_face(ring, k, short_of_end, their_radius)
            back = -vec.dot(normal, vec.along(vec.along(corner(ring, k), face, radius), vec.left(face), -short_of_end))
        else:
            aside = onward
            continue
        output.point = vec.along(near, far - near, output.depth / (output.depth + max(0.0, back)))
        return True
    return False
