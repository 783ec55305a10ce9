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

SURFACE_INFLATIONS = (
    16.0  # a inflated point in a sharp corner needs a push of several inflations, and is still only touching
)


def push_out(scene: Scene, limit: float) -> bool:
    """Set the scene's `normal`, `distance` and `point` (the move itself), or give up past `limit`.

    One-way obstacles hold nothing in. The distance leaves out the inflation of thin pieces; the move does not.
    """
    scene.region_count = scene.exit_count = 0
    move = normal = vec.of(0.0, 0.0)
    inflation = spare = 0.0
    while keep_what_blocks(scene, move):
        while True:
            if scene.exit_count == 0:
                return leave_sideways(scene, limit)
            index = exits.take_nearest(scene)
            heap = scratch.exits(scene.exits, 0)
            move, normal = heap[index].move, heap[index].normal
            inflation, spare = heap[index].inflation, heap[index].spare
            if vec.length(move) > limit:
                return False
            if not exits.covered(scene, move):
                break
    length = vec.length(move)
    scene.point = move
    scene.normal = normal if vec.dot(normal, move) > 0 else vec.unit(move)
    scene.distance = 0.0 if length <= SURFACE_INFLATIONS * inflation else length - spare
    if scene.distance > 0 and spare > 0 and deepest(scene, vec.scale(scene.normal, scene.distance), False) >= 0:
        scene.distance = length  # a piece with no inflation rests there too
    return True


def keep_what_blocks(scene: Scene, move: complex) -> bool:
    """Say whether a move fails to end the overlap, and if so keep the regions that show why."""
    index = deepest(scene, move, True)
    if index >= 0:
        pair = scratch.pair(scene.pairs, index)
        keep(scene, pair, move, seams.needs_inflation(scene, pair))
        return True
    index = seams.pinched(scene, move)
    if index < 0:
        return False
    pair = scratch.pair(scene.pairs, index)
    if pair.side == seams.ALONG:
        keep(scene, pair, move, True)
    else:  # a seam is a slit between two regions, and ends at one of their corners
        keep_once(scene, pair, move)
        keep_once(scene, scratch.pair(scene.pairs, pair.partner), move)
    return True


def deepest(scene: Scene, move: complex, inflated: bool) -> int:
    """Return the pair that a move ends deepest in, or -1 if none is deeper than its slop.

    Of very many pairs, only the first are listed and compared; but after -1 the list is complete.
    """
    found, depth, most = -1, 0.0, scenes.MANY_PAIRS
    while True:
        complete = scene.find_pairs_up_to(most, move, vec.of(0.0, 0.0), 0.0)
        for index in range(scene.pair_count):
            pair = scratch.pair(scene.pairs, index)
            if depth_bound(pair, move) > depth and vec.is_zero(
                scratch.obstacle(scene.obstacles, pair.obstacle).one_way
            ):
                slop = scene.load(pair, inflated and seams.needs_inflation(scene, pair))
                gap = scene.difference.gap(move)
                if gap < -slop and -gap > depth:
                    found, depth = index, -gap
        if complete or found >= 0:
            return found
        most *= 4


def depth_bound(pair: scratch.PiecePair, move: complex) -> float:
    """Return a depth that a pair cannot exceed after a move, going by its box."""
    box = pair.box
    return min(move.real - box.min_x, box.max_x - move.real, move.imag - box.min_y, box.max_y - move.imag)


def keep(scene: Scene, pair: scratch.PiecePair, move: complex, inflated: bool) -> int:
    slop = scene.load(pair, inflated)
    exits.keep_region(scene, pair, move, slop)
    if (scene.region_count == 1 or scene.region_count > 4) and discs.load(scene, pair, move, slop):
        exits.keep_region(scene, pair, move, slop)
    return 0


def keep_once(scene: Scene, pair: scratch.PiecePair, move: complex) -> int:
    for index in range(scene.region_count):
        region = scratch.region(scene.regions, index)
        if region.obstacle == pair.obstacle and region.mine == pair.mine and region.theirs == pair.theirs:
            return 0
    return keep(scene, pair, move, False)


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
    mine, theirs = scene.mover.geometry, scene.other.geometry
    swapped = (
        mine.nodes[mine.decomposition].skip - mine.decomposition
        > theirs.nodes[theirs.decomposition].skip - theirs.decomposition
    )
    if swapped:
        structs.copy_body(scene.point_body, scene.mover)
        structs.copy_body(scene.mover, scene.other)
        structs.copy_body(scene.other, scene.point_body)
    scene.against_other()
    return swapped


def deep(scene: Scene) -> bool:
    """Say whether the mover and `other` overlap deeper than slop."""
    face_off(scene)
    return embedded(scene)


def embedded(scene: Scene) -> bool:
    """Say whether the mover is deeper than slop in the obstacles, taken as one solid."""
    if deepest(scene, vec.of(0.0, 0.0), False) >= 0:
        return True
    return scene.pair_count > 1 and in_seam(scene)


def in_seam(scene: Scene) -> bool:
    """Say whether a mover that is deep in no single piece is held between several. Needs its pairs listed."""
    slop = 0.0
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        own = scene.load(pair, True)
        # A point that lies on segments is on their surface, however many there are.
        flat = scene.mover.geometry.pieces[pair.mine].corners == 1 and scene.mover.geometry.pieces[pair.mine].thin
        flat = flat and scratch.obstacle(scene.obstacles, pair.obstacle).body.geometry.pieces[pair.theirs].thin
        if not flat and scene.difference.gap(vec.of(0.0, 0.0)) < -own:
            slop = max(slop, own)
    return slop > 0 and not (push_out(scene, 1024 * slop) and scene.distance == 0)


def contact(scene: Scene) -> int:
    """Set `normal`, `distance` and `point` for a mover that overlaps `other`."""
    still = vec.of(0.0, 0.0)
    swapped = face_off(scene)
    body = scene.other
    slop = scene.slop_with(0)
    if scene.is_convex(scene.mover) and scene.is_convex(body):
        mine, theirs = scene.mover.geometry, body.geometry
        scene.difference.load(
            scene.mover, mine.nodes[mine.decomposition].piece, body, theirs.nodes[theirs.decomposition].piece
        )
        scene.difference.merge(0.0)
        scene.distance = max(0.0, -scene.difference.gap(still))
        scene.normal = scene.difference.normal
        scene.point = scene.difference.shared_point(slop)
        return 0

    sunk = common_point(scene)
    point = scene.point
    if not discs.free_point(scene, body):
        push_out(scene, math.inf)
    if sunk and scene.distance == 0:
        scene.distance = vec.length(scene.point)
    elif not sunk and scene.distance <= 2 * slop:
        scene.distance = 0.0
        scene.find_pairs(still, still, 0.0)
        for index in range(scene.pair_count):
            scratch.pair(scene.pairs, index).hit = True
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
        for index in range(scene.pair_count):
            scene.load(scratch.pair(scene.pairs, index), False)
            gap = scene.difference.gap(still)
            if gap < least:
                found, least = index, gap
    if found < 0:  # they meet in a sliver that has no decomposition
        gaps.between(scene, scene.mover, scratch.obstacle(scene.obstacles, 0).body)
    else:
        slop = scene.load(scratch.pair(scene.pairs, found), False)
        scene.point = scene.difference.shared_point(slop)
    return sunk
