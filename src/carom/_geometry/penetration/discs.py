"""Inscribed discs: deep in a large outline, one of them rules out what would take thousands of its pieces."""

from ..._native import boxes, vec
from ..bodies import poses, structs
from ..distance import gaps
from ..minkowski import items
from ..overlap import overlap
from ..scratch import Scratch

MANY_NODES = 128  # in the tree of an outline that is worth the search
CLIMBS = 3
SWELLS = 5


def load(scene: structs.Scene, scratch: Scratch, pair: items.PiecePair, move: complex, slop: float) -> bool:
    """Try to replace the pair's difference, which is loaded, with one that holds `move` deeper."""
    other = scene.obstacles[pair.obstacle].body
    if not is_large(other):
        return False
    depth = -scratch.difference.gap(move)
    if is_large(scene.body):
        found = load_two(scratch, scene.body, other, move, slop)
    else:
        found = load_one(scratch, pair, other, move, slop)
    return found and scratch.difference.gap(move) < -depth


def free_point(scratch: Scratch, body: structs.Body, other: structs.Body, slop: float) -> bool:
    """Fill in the way out for a point inside a large outline, if the nearest edge has open space behind it."""
    geometry = body.geometry
    if not is_large(other) or not geometry.simple or geometry.pieces[0].corners != 1 or not geometry.pieces[0].thin:
        return False
    point = vec.rotate(geometry.arcs[0].point, body.rotation) + body.position
    depth = clearance(scratch, other, point)
    if depth <= 64 * slop:
        return False
    normal = vec.unit(scratch.distance.other_point - point)
    poses.place_point(scratch.spare, vec.along(point, normal, depth + 65536 * slop))
    if overlap.overlaps(scratch.spare, other, scratch.points):
        return False
    scratch.penetration.normal, scratch.penetration.depth = normal, depth
    return True


def is_large(body: structs.Body) -> bool:
    return body.geometry.outlined and body.geometry.nodes[0].skip > MANY_NODES


def load_one(scratch: Scratch, pair: items.PiecePair, other: structs.Body, move: complex, slop: float) -> bool:
    """Load the body's piece, against a disc around one of its corners."""
    center = structs.arc(scratch.difference.mine, 0).point + move
    radius = clearance(scratch, other, center) - 64 * slop if overlap.encloses(other, center) else 0.0
    if radius <= 0:
        return False
    scratch.pairs.load(pair, False)
    scratch.difference.replace(False, center, radius, 0.0)
    return True


def load_two(scratch: Scratch, body: structs.Body, other: structs.Body, move: complex, slop: float) -> bool:
    """Load a disc in each body. They start where the pair's pieces overlap, and climb into each other."""
    scratch.difference.shift(move)
    mine = theirs = point = scratch.difference.shared_point(slop)
    my_radius = their_radius = 0.0
    for _ in range(CLIMBS):
        their_radius = inscribe(scratch, other, point) - 64 * slop
        theirs = scratch.spare.position
        my_radius = inscribe(scratch, body, point - move) - 64 * slop
        mine = scratch.spare.position + move
        if my_radius <= 0 or their_radius <= 0:
            return False
        apart = vec.length(theirs - mine)
        middle = 0.5 * (max(-my_radius, apart - their_radius) + min(my_radius, apart + their_radius))
        point = vec.along(mine, vec.unit(theirs - mine), middle)
    scratch.difference.replace(True, mine - move, my_radius, 0.0)
    scratch.difference.replace(False, theirs, their_radius, 0.0)
    return True


def inscribe(scratch: Scratch, body: structs.Body, point: complex) -> float:
    """Return the radius of a large disc inside the body and around a point, or 0. `scratch.spare` is at its centre.

    The disc that just touches the outline swells away from that place for as long as it meets no other.
    """
    if not overlap.encloses(body, point):
        return 0.0
    radius = clearance(scratch, body, point)
    foot = scratch.distance.other_point
    inward = vec.unit(point - foot)
    trial = 0.5 * boxes.size(body.geometry.box)
    for _ in range(SWELLS):
        if trial <= radius:
            break
        center = vec.along(foot, inward, trial)
        room = clearance(scratch, body, center)
        if room - vec.length(center - point) > 0.5 * radius and room > radius:
            return room
        chord = scratch.distance.other_point - foot
        if vec.dot(chord, inward) <= 0:
            break
        trial = 0.45 * vec.squared(chord) / vec.dot(chord, inward)  # a little less than the disc through both
    scratch.spare.position = point
    return radius


def clearance(scratch: Scratch, body: structs.Body, point: complex) -> float:
    poses.place_point(scratch.spare, point)
    return gaps.between(scratch, scratch.spare, body).distance
