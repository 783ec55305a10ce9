"""Direct formulas for a ray at a plain convex shape.

Each answers only well clear of corners, grazes and ties, and then with the general routine's own arithmetic, so the
bits are the same. Anything else is `UNSURE`, and goes to that routine.
"""

import math

from ..._native import vec
from ..bodies import structs
from ..minkowski import scratch
from ..minkowski.scene import Scene


def clearance(body: structs.Body, size: float) -> float:
    """Return how far from a special case counts as well clear of it, among coordinates of that size."""
    return 1e-6 * body.geometry.radius + 1e-10 * (vec.largest(body.position) + body.reach + size) + 1e-60


def ray(scene: Scene, body: structs.Body, motion: complex, ahead: complex, length: float) -> int:
    """Membership a ray from the scene's mover. A hit sets `fraction` and `normal`, and `distance` to its clearance."""
    geometry = body.geometry
    corners = geometry.pieces[0].corners
    if not geometry.simple or corners == 0 or geometry.pieces[0].thin:
        return scratch.UNSURE
    start = scene.mover.position
    clear = scene.distance = clearance(body, vec.largest(start))
    radius = geometry.pieces[0].radius
    last = corner(body, corners - 1, start)
    if corners == 1:
        return ray_at_circle(scene, last, radius, motion, ahead, length)
    if corners == 2:
        return ray_at_capsule(scene, body, corner(body, 0, start), last, motion, ahead, length)

    entry = leaving = -1
    before = vec.cross(ahead, last)
    for k in range(corners):
        aside = vec.cross(ahead, corner(body, k, start))
        if abs(aside) <= clear:
            return scratch.UNSURE
        entry = k if before > 0 > aside else entry
        leaving = k if before < 0 < aside else leaving
        before = aside
    if entry < 0:
        return scratch.MISS
    if vec.dot(vec.rotate(geometry.arcs[leaving].normal, body.rotation), corner(body, leaving, start)) < -clear:
        behind = vec.dot(vec.rotate(geometry.arcs[leaving].normal, body.rotation), ahead) > 0
        return scratch.MISS if behind else scratch.UNSURE
    normal = vec.rotate(geometry.arcs[entry].normal, body.rotation)
    return ray_at_face(scene, normal, vec.dot(normal, corner(body, entry, start)), motion)


def corner(body: structs.Body, k: int, start: complex) -> complex:
    return (vec.rotate(body.geometry.arcs[k].point, body.rotation) + body.position) - start


def ray_at_face(scene: Scene, normal: complex, reach: float, motion: complex) -> int:
    speed = vec.dot(normal, motion)
    if reach > -scene.distance or abs(reach - speed) <= scene.distance:
        return scratch.UNSURE
    if reach < speed:
        return scratch.MISS
    scene.fraction, scene.normal = reach / speed, normal
    return scratch.HIT


def ray_at_circle(scene: Scene, center: complex, radius: float, motion: complex, ahead: complex, length: float) -> int:
    clear, aside, middle = scene.distance, vec.cross(ahead, center), vec.dot(ahead, center)
    if abs(aside) > radius + clear or middle + radius < -clear or middle - radius > length + clear:
        return scratch.MISS
    if abs(aside) > radius - clear:
        return scratch.UNSURE
    half = math.sqrt((radius - aside) * (radius + aside))
    if middle + half < -1e3 * clear or middle - half > length + 1e3 * clear:
        return scratch.MISS
    if not 1e3 * clear < middle - half < length - 1e3 * clear:
        return scratch.UNSURE
    scene.fraction = (middle - half) / length
    scene.normal = vec.unit(vec.scale(motion, scene.fraction) - center)
    return scratch.UNSURE if abs(scene.normal.imag) * radius < clear else scratch.HIT  # a ring starts its arcs at ±x


def ray_at_capsule(
    scene: Scene, body: structs.Body, first: complex, last: complex, motion: complex, ahead: complex, length: float
) -> int:
    clear, radius = scene.distance, body.geometry.pieces[0].radius
    one, other = vec.cross(ahead, first), vec.cross(ahead, last)
    if min(one, other) > radius + clear or max(one, other) < -radius - clear:
        return scratch.MISS
    if max(vec.dot(ahead, first), vec.dot(ahead, last)) + radius < -clear:
        return scratch.MISS
    normal, end = vec.rotate(body.geometry.arcs[0].normal, body.rotation), first
    if vec.dot(normal, ahead) > 0:
        normal, end = vec.rotate(body.geometry.arcs[1].normal, body.rotation), last
    one, other = one + radius * vec.cross(ahead, normal), other + radius * vec.cross(ahead, normal)
    if min(abs(one), abs(other), abs(one - other)) <= clear:
        return scratch.UNSURE
    if (one > 0) != (other > 0):
        return ray_at_face(scene, normal, vec.dot(normal, end) + radius, motion)
    cap = first if abs(one) < abs(other) else last
    if vec.dot(ahead, cap) < radius:  # the cap may lie behind a start that is inside the rest
        return scratch.UNSURE
    return ray_at_circle(scene, cap, radius, motion, ahead, length)
