"""Inscribed discs: deep in a large outline, one of them rules out what would take thousands of its pieces."""

from ..._native import boxes, vec
from ..bodies import poses, structs
from ..distance import gaps
from ..minkowski import minkowski, scratch
from ..minkowski.scene import Scene
from ..overlap import overlap

MANY_NODES = 128  # in the tree of an outline that is worth the search
CLIMBS = 3
SWELLS = 5


def load(scene: Scene, pair: scratch.PiecePair, move: complex, slop: float) -> bool:
    """Put a difference in the ring that holds `move` deeper than the pair's, now there, does; or return `False`."""
    body = scratch.obstacle(scene.obstacles, pair.obstacle).body
    if not is_large(body):
        return False
    depth = -scene.difference.gap(move)
    if is_large(scene.mover):
        found = load_two(scene, pair, body, move, slop)
    else:
        found = load_one(scene, pair, body, move, slop)
    return found and scene.difference.gap(move) < -depth


def free_point(scene: Scene, body: structs.Body) -> bool:
    """Set `normal` and `distance` for a point inside a large outline, if the nearest edge has open space behind it."""
    geometry = scene.mover.geometry
    if not is_large(body) or not geometry.simple or geometry.pieces[0].corners != 1 or not geometry.pieces[0].thin:
        return False
    point = vec.rotate(geometry.arcs[0].point, scene.mover.rotation) + scene.mover.position
    depth = clearance(scene, body, point)
    if depth <= 64 * scene.slop_with(0):
        return False
    normal = vec.unit(scene.other_point - point)
    poses.place(scene.point_body, scene.dot, vec.along(point, normal, depth + 65536 * scene.slop_with(0)))
    if overlap.overlaps(scene.point_body, body, scene.points):
        return False
    scene.normal, scene.distance = normal, depth
    return True


def is_large(body: structs.Body) -> bool:
    return body.geometry.outlined and body.geometry.nodes[0].skip > MANY_NODES


def load_one(scene: Scene, pair: scratch.PiecePair, body: structs.Body, move: complex, slop: float) -> bool:
    """Load the mover's piece, against a disc around one of its corners."""
    center = structs.arc(scene.difference.mine, 0).point + move
    radius = clearance(scene, body, center) - 64 * slop if overlap.encloses(body, center) else 0.0
    if radius <= 0:
        return False
    scene.load(pair, False)
    scene.difference.their_count = minkowski.make_circle(scene.difference.theirs, center, radius)
    scene.difference.merge(0.0)
    return True


def load_two(scene: Scene, pair: scratch.PiecePair, body: structs.Body, move: complex, slop: float) -> bool:
    """Load a disc in each body. They start where the pair's pieces overlap, and climb into each other."""
    for k in range(scene.difference.my_count):
        arc = structs.arc(scene.difference.mine, k)
        arc.point = arc.point + move
    scene.difference.merge(0.0)
    mine = theirs = position = scene.difference.shared_point(slop)
    my_radius = their_radius = 0.0
    for _ in range(CLIMBS):
        their_radius = inscribe(scene, body, position) - 64 * slop
        theirs = scene.point
        my_radius = inscribe(scene, scene.mover, position - move) - 64 * slop
        mine = scene.point + move
        if my_radius <= 0 or their_radius <= 0:
            return False
        apart = vec.length(theirs - mine)
        middle = 0.5 * (max(-my_radius, apart - their_radius) + min(my_radius, apart + their_radius))
        position = vec.along(mine, vec.unit(theirs - mine), middle)
    scene.difference.my_count = minkowski.make_circle(scene.difference.mine, mine - move, my_radius)
    scene.difference.their_count = minkowski.make_circle(scene.difference.theirs, theirs, their_radius)
    scene.difference.merge(0.0)
    return True


def inscribe(scene: Scene, body: structs.Body, point: complex) -> float:
    """Return the radius of a large disc inside the body and around a point, or 0. Its centre is the scene's `point`.

    The disc that just touches the outline swells away from that place for as long as it meets no other.
    """
    if not overlap.encloses(body, point):
        return 0.0
    radius = clearance(scene, body, point)
    foot = scene.other_point
    inward = vec.unit(point - foot)
    trial = 0.5 * boxes.size(body.geometry.box)
    for _ in range(SWELLS):
        if trial <= radius:
            break
        center = vec.along(foot, inward, trial)
        room = clearance(scene, body, center)
        if room - vec.length(center - point) > 0.5 * radius and room > radius:
            scene.point = center
            return room
        chord = scene.other_point - foot
        if vec.dot(chord, inward) <= 0:
            break
        trial = 0.45 * vec.squared(chord) / vec.dot(chord, inward)  # a little less than the disc through both
    scene.point = point
    return radius


def clearance(scene: Scene, body: structs.Body, point: complex) -> float:
    poses.place(scene.point_body, scene.dot, point)
    return gaps.between(scene, scene.point_body, body)
