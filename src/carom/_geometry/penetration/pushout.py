"""The shortest move that takes a body out of all its obstacles at once.

Only the pairs of pieces that get in the way are ever built: try the nearest candidate, keep the pair that it ends
deepest in, and repeat.
"""

import math

from ..._native import vec
from ..bodies import poses, structs
from ..distance import gaps
from ..minkowski import exits, normals, scratch, seams
from ..minkowski import scene as scenes
from ..minkowski.scene import Scene
from . import discs

SURFACE_SKINS = 16.0  # a skinned point in a sharp corner needs a push of several skins, and is still only touching


def push_out(scene: Scene, limit: float) -> bool:
    """Set the scene's `normal`, `distance` and `point` (the move itself), or give up past `limit`.

    One-way obstacles hold nothing in. The distance leaves out the skin of thin pieces; the move does not.
    """
    scene.region_count = scene.exit_count = 0
    move = normal = vec.of(0.0, 0.0)
    skin = spare = 0.0
    while keep_what_blocks(scene, move):
        while True:
            if scene.exit_count == 0:
                return leave_sideways(scene, limit)
            index = exits.take_nearest(scene)
            heap = scratch.exits(scene.exits, 0)
            move, normal = heap[index].move, heap[index].normal
            skin, spare = heap[index].skin, heap[index].spare
            if vec.length(move) > limit:
                return False
            if not exits.covered(scene, move):
                break
    length = vec.length(move)
    scene.point = move
    scene.normal = normal if vec.dot(normal, move) > 0 else vec.unit(move)
    scene.distance = 0.0 if length <= SURFACE_SKINS * skin else length - spare
    if scene.distance > 0 and spare > 0 and deepest(scene, vec.scale(scene.normal, scene.distance), False) >= 0:
        scene.distance = length  # a piece with no skin rests there too
    return True


def keep_what_blocks(scene: Scene, move: complex) -> bool:
    """Say whether a move fails to end the overlap, and if so keep the regions that show why."""
    index = deepest(scene, move, True)
    if index >= 0:
        link = scratch.link(scene.links, index)
        keep(scene, link, move, seams.needs_skin(scene, link))
        return True
    index = seams.pinched(scene, move)
    if index < 0:
        return False
    link = scratch.link(scene.links, index)
    if link.side == seams.ALONG:
        keep(scene, link, move, True)
    else:  # a seam is a slit between two regions, and ends at one of their corners
        keep_once(scene, link, move)
        keep_once(scene, scratch.link(scene.links, link.partner), move)
    return True


def deepest(scene: Scene, move: complex, skinned: bool) -> int:
    """Return the link that a move ends deepest in, or -1 if none is deeper than its slop.

    Of very many links, only the first are listed and compared; but after -1 the list is complete.
    """
    found, depth, most = -1, 0.0, scenes.MANY_LINKS
    while True:
        complete = scene.link_up_to(most, move, vec.of(0.0, 0.0), 0.0)
        for index in range(scene.link_count):
            link = scratch.link(scene.links, index)
            if link_room(link, move) > depth and vec.is_zero(scratch.obstacle(scene.obstacles, link.obstacle).one_way):
                slop = scene.load(link, skinned and seams.needs_skin(scene, link))
                gap = scene.ring.gap(move)
                if gap < -slop and -gap > depth:
                    found, depth = index, -gap
        if complete or found >= 0:
            return found
        most *= 4


def link_room(link: scratch.Link, move: complex) -> float:
    """Return a depth that a link cannot exceed after a move, going by its box."""
    box = link.box
    return min(move.real - box.min_x, box.max_x - move.real, move.imag - box.min_y, box.max_y - move.imag)


def keep(scene: Scene, link: scratch.Link, move: complex, skinned: bool) -> int:
    slop = scene.load(link, skinned)
    exits.keep_region(scene, link, move, slop)
    if (scene.region_count == 1 or scene.region_count > 4) and discs.load(scene, link, move, slop):
        exits.keep_region(scene, link, move, slop)
    return 0


def keep_once(scene: Scene, link: scratch.Link, move: complex) -> int:
    for index in range(scene.region_count):
        region = scratch.region(scene.regions, index)
        if region.obstacle == link.obstacle and region.mine == link.mine and region.theirs == link.theirs:
            return 0
    return keep(scene, link, move, False)


def leave_sideways(scene: Scene, limit: float) -> bool:
    """Clear every obstacle's box: the last resort, should rounding spoil every candidate."""
    start = poses.box_of(scene.mover).min_x
    length = 0.0
    for index in range(scene.obstacle_count):
        length = max(length, scratch.obstacle(scene.obstacles, index).box.max_x - start)
    scene.normal = vec.of(1.0, 0.0)
    scene.point = vec.of(length, 0.0)
    scene.distance = length
    return length <= limit


def face_off(scene: Scene) -> bool:
    """Make `other` the only obstacle, swapping so that the simpler body moves. Say whether they were swapped."""
    mine, theirs = scene.mover.form, scene.other.form
    swapped = mine.nodes[mine.flesh].skip - mine.flesh > theirs.nodes[theirs.flesh].skip - theirs.flesh
    if swapped:
        structs.copy_body(scene.spot, scene.mover)
        structs.copy_body(scene.mover, scene.other)
        structs.copy_body(scene.other, scene.spot)
    scene.face_other()
    return swapped


def deep(scene: Scene) -> bool:
    """Say whether the mover and `other` overlap deeper than slop."""
    face_off(scene)
    return embedded(scene)


def embedded(scene: Scene) -> bool:
    """Say whether the mover is deeper than slop in the obstacles, taken as one solid."""
    if deepest(scene, vec.of(0.0, 0.0), False) >= 0:
        return True
    return scene.link_count > 1 and in_seam(scene)


def in_seam(scene: Scene) -> bool:
    """Say whether a mover that is deep in no single piece is held between several. Needs its links listed."""
    slop = 0.0
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        own = scene.load(link, True)
        # A point that lies on segments is on their surface, however many there are.
        flat = scene.mover.form.pieces[link.mine].corners == 1 and scene.mover.form.pieces[link.mine].thin
        flat = flat and scratch.obstacle(scene.obstacles, link.obstacle).body.form.pieces[link.theirs].thin
        if not flat and scene.ring.gap(vec.of(0.0, 0.0)) < -own:
            slop = max(slop, own)
    return slop > 0 and not (push_out(scene, 1024 * slop) and scene.distance == 0)


def contact(scene: Scene) -> int:
    """Set `normal`, `distance` and `point` for a mover that overlaps `other`."""
    still = vec.of(0.0, 0.0)
    swapped = face_off(scene)
    body = scene.other
    slop = scene.slop_with(0)
    if scene.is_convex(scene.mover) and scene.is_convex(body):
        mine, theirs = scene.mover.form, body.form
        scene.ring.load(scene.mover, mine.nodes[mine.flesh].piece, body, theirs.nodes[theirs.flesh].piece)
        scene.ring.merge(0.0)
        scene.distance = max(0.0, -scene.ring.gap(still))
        scene.normal = scene.ring.normal
        scene.point = scene.ring.shared_point(slop)
        return 0

    sunk = common_point(scene)
    point = scene.point
    if not discs.free_point(scene, body):
        push_out(scene, math.inf)
    if sunk and scene.distance == 0:
        scene.distance = vec.length(scene.point)
    elif not sunk and scene.distance <= 2 * slop:
        scene.distance = 0.0
        scene.link(still, still, 0.0)
        for index in range(scene.link_count):
            scratch.link(scene.links, index).hit = True
        normals.choose(scene, still, still)
    scene.point = point
    if swapped:
        scene.normal = -scene.normal
    return 0


def common_point(scene: Scene) -> int:
    """Set `point` to a point of both bodies, where they overlap most. Return 1 if that is deeper than slop."""
    still = vec.of(0.0, 0.0)
    found = deepest(scene, still, False)
    sunk = found >= 0
    if not sunk:
        least = scene.slop_with(0)
        for index in range(scene.link_count):
            scene.load(scratch.link(scene.links, index), False)
            gap = scene.ring.gap(still)
            if gap < least:
                found, least = index, gap
    if found < 0:  # they meet in a sliver that has no flesh
        gaps.between(scene, scene.mover, scratch.obstacle(scene.obstacles, 0).body)
    else:
        slop = scene.load(scratch.link(scene.links, found), False)
        scene.point = scene.ring.shared_point(slop)
    return sunk
