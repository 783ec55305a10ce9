"""Direct formulas for a ray at circles, segments, capsules and convex polygons, and at bodies made of those.

Each answers only well clear of corners, grazes and ties, and then with the general routine's own arithmetic, so the
bits are the same. Anything else leaves the ray `unsure`, and goes to that routine.
"""

import math

from ..._native import boxes, vec
from .. import outputs
from ..bodies import poses, structs
from . import ray_rows


def answer(ray: ray_rows.Ray, output: outputs.CastOutput) -> outputs.CastOutput:
    if ray.fraction == math.inf or not ray_rows.is_sure(ray):
        return outputs.miss(output, not ray_rows.is_sure(ray))
    return outputs.hit(output, ray.fraction, ray.normal, vec.along(ray.start, ray.motion, ray.fraction), ray.tag, False)


def at_body(ray: ray_rows.Ray, body: structs.Body, tag: int) -> None:
    geometry, clear = body.geometry, ray_rows.clearance(body, ray.start)
    if geometry.simple:
        at_piece(ray, body, 0, clear, tag)
        return
    start = vec.unrotate(ray.start - body.position, body.rotation)
    end, across = start + vec.unrotate(ray.motion, body.rotation), vec.left(vec.unrotate(ray.ahead, body.rotation))
    width = 2 * clear + poses.PADDING * ray.length
    box = boxes.union(boxes.around(start, width, width), boxes.around(end, width, width))
    probe, root = boxes.probe(box, across, vec.dot(across, start), width), geometry.decomposition
    node = poses.next_leaf(geometry, root, root, probe)
    while node >= 0 and not ray.unsure:
        at_piece(ray, body, geometry.nodes[node].piece, clear, tag)
        node = poses.next_leaf(geometry, root, node + 1, probe)


def at_piece(ray: ray_rows.Ray, body: structs.Body, index: int, clear: float, tag: int) -> None:
    piece = structs.piece_of(body.geometry, index)
    if piece.corners == 1:
        at_circle(ray, ray_rows.corner(body, piece.first, ray.start), piece.radius, clear, tag)
    elif piece.corners == 2:
        first, last = ray_rows.corner(body, piece.first, ray.start), ray_rows.corner(body, piece.first + 1, ray.start)
        at_capsule(ray, body, first, last, ray_rows.normal_of(body, piece.first), piece.radius, clear, tag)
    elif piece.corners:
        at_polygon(ray, body, piece, clear, tag)
    else:
        ray.unsure = True


def at_face(ray: ray_rows.Ray, body: structs.Body, normal: complex, reach: float, clear: float, tag: int) -> None:
    speed = vec.dot(normal, ray.motion)
    # A ring has normals at ±x, and by rounding one of those can stand in for a face that is nearly upright.
    if reach > -clear or abs(reach - speed) <= clear or (abs(normal.imag) < 1e-5) & (normal.imag != 0):
        ray.unsure = True
    elif reach > speed:
        fraction, size = reach / speed, max(vec.largest(ray.start), vec.largest(body.position) + body.reach)
        shared = fraction == ray.fraction and vec.is_zero(normal - ray.normal) and tag != ray_rows.ONE_WAY
        if shared and size < 16 * ray.size and ray.size < 16 * size:  # two faces in one place, with like slops
            ray.tag = min(ray.tag, tag)
        elif ray_rows.note_hit(ray, fraction, clear, tag):
            ray.normal, ray.size = normal, size


def at_circle(ray: ray_rows.Ray, center: complex, radius: float, clear: float, tag: int) -> None:
    aside, middle, length = vec.cross(ray.ahead, center), vec.dot(ray.ahead, center), ray.length
    if (abs(aside) > radius + clear) | (middle + radius < -clear) | (middle - radius > length + clear):
        return
    half = math.sqrt(max(0.0, (radius - aside) * (radius + aside)))
    if abs(aside) > radius - clear:
        ray.unsure = True
    elif middle + half < -1e3 * clear or middle - half > length + 1e3 * clear:
        return
    elif not 1e3 * clear < middle - half < length - 1e3 * clear:
        ray.unsure = True
    elif ray_rows.note_hit(ray, (middle - half) / length, clear, tag):
        normal = vec.unit(vec.scale(ray.motion, ray.fraction) - center)
        ray.normal, ray.size = normal, 0.0
        ray.unsure |= abs(normal.imag) * radius < clear  # a ring starts its arcs at ±x


def at_capsule(
    ray: ray_rows.Ray,
    body: structs.Body,
    first: complex,
    last: complex,
    normal: complex,
    radius: float,
    clear: float,
    tag: int,
) -> None:
    """The ends are measured from the ray's start, and `normal` is that of the side that ends at `first`."""
    ahead = ray.ahead
    one, other = vec.cross(ahead, first), vec.cross(ahead, last)
    if (min(one, other) > radius + clear) | (max(one, other) < -radius - clear):
        return
    if max(vec.dot(ahead, first), vec.dot(ahead, last)) + radius < -clear:
        return
    end = first
    if vec.dot(normal, ahead) > 0:
        normal, end = -normal, last
    one, other = one + radius * vec.cross(ahead, normal), other + radius * vec.cross(ahead, normal)
    if min(abs(one), abs(other), abs(one - other)) <= clear:
        ray.unsure = True
    elif (one > 0) == (other > 0):
        cap = first if abs(one) < abs(other) else last
        ray.unsure |= vec.dot(ahead, cap) < radius  # the cap may lie behind a start that is inside the rest
        at_circle(ray, cap, radius, clear, tag)
    elif vec.dot(normal, end) - radius <= clear:  # or else it starts past the far side
        at_face(ray, body, normal, vec.dot(normal, end) + radius, clear, tag)


def at_polygon(ray: ray_rows.Ray, body: structs.Body, piece: structs.Piece, clear: float, tag: int) -> None:
    start, ahead, stop = ray.start, ray.ahead, piece.first + piece.corners
    entry = leaving = -1
    before = vec.cross(ahead, ray_rows.corner(body, stop - 1, start))
    least = abs(before)
    for k in range(piece.first, stop):
        aside = vec.cross(ahead, ray_rows.corner(body, k, start))
        least = min(least, abs(aside))
        entry = k if (before > 0) & (aside < 0) else entry
        leaving = k if (before < 0) & (aside > 0) else leaving
        before = aside
    if least <= clear:
        ray.unsure = True
    elif entry < 0:
        return
    elif vec.dot(ray_rows.normal_of(body, leaving), ray_rows.corner(body, leaving, start)) < -clear:
        ray.unsure |= vec.dot(ray_rows.normal_of(body, leaving), ahead) <= 0
    else:
        normal = ray_rows.normal_of(body, entry)
        at_face(ray, body, normal, vec.dot(normal, ray_rows.corner(body, entry, start)), clear, tag)
