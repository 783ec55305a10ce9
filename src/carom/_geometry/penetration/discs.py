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


def load(scene: Scene, link: scratch.Link, move: complex, slop: float) -> bool:
    """Put a difference in the ring that holds `move` deeper than the link's, now there, does; or return `False`."""
    body = scratch.obstacle(scene.obstacles, link.obstacle).body
    if not is_large(body):
        return False
    depth = -scene.ring.gap(move)
    if is_large(scene.mover):
        found = load_two(scene, link, body, move, slop)
    else:
        found = load_one(scene, link, body, move, slop)
    return found and scene.ring.gap(move) < -depth


def free_point(scene: Scene, body: structs.Body) -> bool:
    """Set `normal` and `distance` for a point inside a large outline, if the nearest edge has open space behind it."""
    form = scene.mover.form
    if not is_large(body) or not form.simple or form.pieces[0].corners != 1 or not form.pieces[0].thin:
        return False
    point = vec.rotate(form.arcs[0].point, scene.mover.turn) + scene.mover.at
    depth = clearance(scene, body, point)
    if depth <= 64 * scene.slop_with(0):
        return False
    normal = vec.unit(scene.other_point - point)
    poses.put(scene.spot, scene.dot, vec.along(point, normal, depth + 65536 * scene.slop_with(0)))
    if overlap.overlaps(scene.spot, body, scene.points):
        return False
    scene.normal, scene.distance = normal, depth
    return True


def is_large(body: structs.Body) -> bool:
    return body.form.outlined and body.form.nodes[0].skip > MANY_NODES


def load_one(scene: Scene, link: scratch.Link, body: structs.Body, move: complex, slop: float) -> bool:
    """Load the mover's piece, against a disc around one of its corners."""
    center = structs.arc(scene.ring.mine, 0).point + move
    radius = clearance(scene, body, center) - 64 * slop if overlap.encloses(body, center) else 0.0
    if radius <= 0:
        return False
    scene.load(link, False)
    scene.ring.their_count = minkowski.make_circle(scene.ring.theirs, center, radius)
    scene.ring.merge(0.0)
    return True


def load_two(scene: Scene, link: scratch.Link, body: structs.Body, move: complex, slop: float) -> bool:
    """Load a disc in each body. They start where the link's pieces overlap, and climb into each other."""
    for k in range(scene.ring.my_count):
        arc = structs.arc(scene.ring.mine, k)
        arc.point = arc.point + move
    scene.ring.merge(0.0)
    mine = theirs = at = scene.ring.shared_point(slop)
    my_radius = their_radius = 0.0
    for _ in range(CLIMBS):
        their_radius = inscribe(scene, body, at) - 64 * slop
        theirs = scene.point
        my_radius = inscribe(scene, scene.mover, at - move) - 64 * slop
        mine = scene.point + move
        if my_radius <= 0 or their_radius <= 0:
            return False
        apart = vec.length(theirs - mine)
        middle = 0.5 * (max(-my_radius, apart - their_radius) + min(my_radius, apart + their_radius))
        at = vec.along(mine, vec.unit(theirs - mine), middle)
    scene.ring.my_count = minkowski.make_circle(scene.ring.mine, mine - move, my_radius)
    scene.ring.their_count = minkowski.make_circle(scene.ring.theirs, theirs, their_radius)
    scene.ring.merge(0.0)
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
    trial = 0.5 * boxes.size(body.form.box)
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
    poses.put(scene.spot, scene.dot, point)
    return gaps.between(scene, scene.spot, body)
