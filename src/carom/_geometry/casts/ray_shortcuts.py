"""Direct formulas for a ray at a plain convex shape.

Each answers only well clear of corners, grazes and ties, and then with the general routine's own arithmetic, so the
bits are the same. Anything else is `unsure`, and goes to that routine.
"""

import math

from ..._native import vec
from .. import outputs
from ..bodies import structs


def clearance(body: structs.Body, size: float) -> float:
    """Return how far from a special case counts as well clear of it, among coordinates of that size."""
    return 1e-6 * body.geometry.radius + 1e-10 * (vec.largest(body.position) + body.reach + size) + 1e-60


def ray(
    output: outputs.CastOutput, body: structs.Body, start: complex, motion: complex, ahead: complex, length: float
) -> outputs.CastOutput:
    """Cast a ray whose direction and length are known. A hit has only its fraction and its normal."""
    geometry = body.geometry
    corners = geometry.pieces[0].corners
    if not geometry.simple or corners == 0 or geometry.pieces[0].thin:
        return outputs.miss(output, True)
    clear = clearance(body, vec.largest(start))
    radius = geometry.pieces[0].radius
    last = corner(body, corners - 1, start)
    if corners == 1:
        return ray_at_circle(output, clear, last, radius, motion, ahead, length)
    if corners == 2:
        return ray_at_capsule(output, clear, body, corner(body, 0, start), last, motion, ahead, length)

    entry = leaving = -1
    before = vec.cross(ahead, last)
    for k in range(corners):
        aside = vec.cross(ahead, corner(body, k, start))
        if abs(aside) <= clear:
            return outputs.miss(output, True)
        entry = k if before > 0 > aside else entry
        leaving = k if before < 0 < aside else leaving
        before = aside
    if entry < 0:
        return outputs.miss(output, False)
    if vec.dot(vec.rotate(geometry.arcs[leaving].normal, body.rotation), corner(body, leaving, start)) < -clear:
        behind = vec.dot(vec.rotate(geometry.arcs[leaving].normal, body.rotation), ahead) > 0
        return outputs.miss(output, not behind)
    normal = vec.rotate(geometry.arcs[entry].normal, body.rotation)
    return ray_at_face(output, clear, normal, vec.dot(normal, corner(body, entry, start)), motion)


def corner(body: structs.Body, k: int, start: complex) -> complex:
    return (vec.rotate(body.geometry.arcs[k].point, body.rotation) + body.position) - start


def ray_at_face(
    output: outputs.CastOutput, clear: float, normal: complex, reach: float, motion: complex
) -> outputs.CastOutput:
    speed = vec.dot(normal, motion)
    if reach > -clear or abs(reach - speed) <= clear:
        return outputs.miss(output, True)
    if reach < speed:
        return outputs.miss(output, False)
    return outputs.hit(output, reach / speed, normal, normal, 0, False)


def ray_at_circle(
    output: outputs.CastOutput,
    clear: float,
    center: complex,
    radius: float,
    motion: complex,
    ahead: complex,
    length: float,
) -> outputs.CastOutput:
    aside, middle = vec.cross(ahead, center), vec.dot(ahead, center)
    if abs(aside) > radius + clear or middle + radius < -clear or middle - radius > length + clear:
        return outputs.miss(output, False)
    if abs(aside) > radius - clear:
        return outputs.miss(output, True)
    half = math.sqrt((radius - aside) * (radius + aside))
    if middle + half < -1e3 * clear or middle - half > length + 1e3 * clear:
        return outputs.miss(output, False)
    if not 1e3 * clear < middle - half < length - 1e3 * clear:
        return outputs.miss(output, True)
    fraction = (middle - half) / length
    normal = vec.unit(vec.scale(motion, fraction) - center)
    if abs(normal.imag) * radius < clear:  # a ring starts its arcs at ±x
        return outputs.miss(output, True)
    return outputs.hit(output, fraction, normal, normal, 0, False)


def ray_at_capsule(
    output: outputs.CastOutput,
    clear: float,
    body: structs.Body,
    first: complex,
    last: complex,
    motion: complex,
    ahead: complex,
    length: float,
) -> outputs.CastOutput:
    radius = body.geometry.pieces[0].radius
    one, other = vec.cross(ahead, first), vec.cross(ahead, last)
    if min(one, other) > radius + clear or max(one, other) < -radius - clear:
        return outputs.miss(output, False)
    if max(vec.dot(ahead, first), vec.dot(ahead, last)) + radius < -clear:
        return outputs.miss(output, False)
    normal, end = vec.rotate(body.geometry.arcs[0].normal, body.rotation), first
    if vec.dot(normal, ahead) > 0:
        normal, end = vec.rotate(body.geometry.arcs[1].normal, body.rotation), last
    one, other = one + radius * vec.cross(ahead, normal), other + radius * vec.cross(ahead, normal)
    if min(abs(one), abs(other), abs(one - other)) <= clear:
        return outputs.miss(output, True)
    if (one > 0) != (other > 0):
        return ray_at_face(output, clear, normal, vec.dot(normal, end) + radius, motion)
    cap = first if abs(one) < abs(other) else last
    if vec.dot(ahead, cap) < radius:  # the cap may lie behind a start that is inside the rest
        return outputs.miss(output, True)
    return ray_at_circle(output, clear, cap, radius, motion, ahead, length)
