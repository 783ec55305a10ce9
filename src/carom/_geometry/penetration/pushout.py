"""The shortest move that takes a body out of all its obstacles at once.

Only the pairs of pieces that get in the way are ever built: try the nearest candidate, keep the pair that it ends
deepest in, and repeat.
"""

import math

from ..._native import vec
from .. import outputs
from ..bodies import poses, structs
from ..distance import gaps
from ..minkowski import items, normals, piece_pairs, regions, seams
from ..minkowski.piece_pairs import PiecePairs
from ..scratch import Scratch
from . import closed_forms, convolution, discs, oriented_trees

SURFACE_INFLATIONS = 16.0  # an inflated point in a sharp corner needs a push this long, and is still only touching
FEW_PAIRS = 256  # listing so few is never worth oriented trees


def push_out(scene: structs.Scene, scratch: Scratch, limit: float) -> outputs.PenetrationOutput:
    """Return the shortest way out, or give up past `limit`. One-way obstacles hold nothing in."""
    output = scratch.penetration
    output.found = False
    scratch.regions.clear()
    move = normal = vec.of(0.0, 0.0)
    inflation = spare = 0.0
    budget = listing_budget(scene)
    while (budget < 0 and keep_from_trees(scene, scratch, move)) or keep_what_blocks(scene, scratch, move):
        if 0 <= budget < scratch.pairs.count:
            oriented_trees.build(scratch, scene.body, scene.obstacles[0].body)
        budget -= scratch.pairs.count
        while True:
            if scratch.regions.exit_count == 0:
                return leave_sideways(scene, output, limit)
            index = regions.take_nearest(scratch.regions)
            heap = items.exits(scratch.regions.exits, 0)
            move, normal = heap[index].move, heap[index].normal
            inflation, spare = heap[index].inflation, heap[index].spare
            if vec.length(move) > limit:
                return output
            if not regions.covered(scratch.regions, move):
                break
    length = vec.length(move)
    normal = normal if vec.dot(normal, move) > 0 else vec.unit(move)
    depth = 0.0 if length <= SURFACE_INFLATIONS * inflation else length - spare
    if depth > 0 and spare > 0 and deepest(scene, scratch.pairs, vec.scale(normal, depth), False) >= 0:
        depth = length  # a piece that is not inflated rests there too
    output.found, output.move, output.normal, output.depth = True, move, normal, depth
    return output


def listing_budget(scene: structs.Scene) -> float:
    """Return how many pairs may be listed before it is cheaper to build oriented trees."""
    if scene.count != 1 or poses.is_convex(scene.body) or not vec.is_zero(scene.obstacles[0].one_way):
        return math.inf
    return FEW_PAIRS + 0.25 * (oriented_trees.size_of(scene.body) + oriented_trees.size_of(scene.obstacles[0].body))


def keep_from_trees(scene: structs.Scene, scratch: Scratch, move: complex) -> bool:
    """Keep a region that a move ends deep in, if the oriented trees find one."""
    index = oriented_trees.deep_pair(scratch, move)
    if index < 0:
        return False
    pair, count = scratch.pairs.at(index), scratch.regions.count
    slop = scratch.pairs.load(pair, seams.needs_inflation(scratch.pairs, pair))
    regions.keep_region(scratch.regions, pair, move, slop)
    # Discs cost far more than this search, so they are tried ever less often.
    if (count < 16 or count & (count - 1) == 0) and discs.load(scene, scratch, pair, move, slop):
        regions.keep_region(scratch.regions, pair, move, slop)
    return True


def keep_what_blocks(scene: structs.Scene, scratch: Scratch, move: complex) -> bool:
    """Say whether a move fails to end the overlap, and if so keep the regions that show why."""
    index = deepest(scene, scratch.pairs, move, True)
    if index >= 0:
        pair = scratch.pairs.at(index)
        keep(scene, scratch, pair, move, seams.needs_inflation(scratch.pairs, pair))
        return True
    index = seams.pinched(scratch.pairs, move)
    if index < 0:
        return False
    pair = scratch.pairs.at(index)
    if pair.side == seams.ALONG:
        keep(scene, scratch, pair, move, True)
    else:  # a seam is a slit between two regions, and ends at one of their corners
        keep_once(scene, scratch, pair, move)
        keep_once(scene, scratch, scratch.pairs.at(pair.partner), move)
    return True


def deepest(scene: structs.Scene, pairs: PiecePairs, move: complex, inflated: bool) -> int:
    """Return the pair that a move ends deepest in, or -1 if none is deeper than its slop.

    Of very many pairs, only the first are listed and compared; but after -1 the list is complete.
    """
    found, depth, most = -1, 0.0, piece_pairs.MANY_PAIRS
    while True:
        complete = pairs.collect(scene, most, move, vec.of(0.0, 0.0), 0.0)
        for index in range(pairs.count):
            pair = pairs.at(index)
            if depth_bound(pair, move) > depth and not pairs.is_one_way(pair):
                slop = pairs.load(pair, inflated and seams.needs_inflation(pairs, pair))
                gap = pairs.difference.gap(move)
                if gap < -slop and -gap > depth:
                    found, depth = index, -gap
        if complete or found >= 0:
            return found
        most *= 4


def depth_bound(pair: items.PiecePair, move: complex) -> float:
    """Return a depth that a pair cannot exceed after a move, going by its box."""
    box = pair.box
    return min(move.real - box.min_x, box.max_x - move.real, move.imag - box.min_y, box.max_y - move.imag)


def keep(scene: structs.Scene, scratch: Scratch, pair: items.PiecePair, move: complex, inflated: bool) -> int:
    slop = scratch.pairs.load(pair, inflated)
    regions.keep_region(scratch.regions, pair, move, slop)
    if (scratch.regions.count == 1 or scratch.regions.count > 4) and discs.load(scene, scratch, pair, move, slop):
        regions.keep_region(scratch.regions, pair, move, slop)
    return 0


def keep_once(scene: structs.Scene, scratch: Scratch, pair: items.PiecePair, move: complex) -> int:
    for index in range(scratch.regions.count):
        region = items.region(scratch.regions.block, index)
        if region.obstacle == pair.obstacle and region.mine == pair.mine and region.theirs == pair.theirs:
            return 0
    return keep(scene, scratch, pair, move, False)


def leave_sideways(scene: structs.Scene, output: outputs.PenetrationOutput, limit: float) -> outputs.PenetrationOutput:
    """Clear every obstacle's box: the last resort, should rounding spoil every candidate."""
    start, length = poses.box_of(scene.body).min_x, 0.0
    for index in range(scene.count):
        length = max(length, scene.obstacles[index].box.max_x - start)
    output.found, output.normal, output.move = length <= limit, vec.of(1.0, 0.0), vec.of(length, 0.0)
    output.depth = length
    return output


def is_simpler(a: structs.Body, b: structs.Body) -> bool:
    """Say whether `a` has fewer convex pieces than `b`. The simpler body is the cheaper one to push."""
    return oriented_trees.size_of(a) < oriented_trees.size_of(b)


def deep(scratch: Scratch, a: structs.Body, b: structs.Body) -> bool:
    """Say whether two bodies overlap deeper than slop."""
    if is_simpler(b, a):
        a, b = b, a
    scene = scratch.scene_of(a, b, vec.of(0.0, 0.0), False)
    if deepest(scene, scratch.pairs, vec.of(0.0, 0.0), False) >= 0:
        return True
    return scratch.pairs.count > 1 and in_seam(scene, scratch)


def in_seam(scene: structs.Scene, scratch: Scratch) -> bool:
    """Say whether a body that is deep in no single piece is held between several. Its pairs must be listed."""
    slop = 0.0
    for index in range(scratch.pairs.count):
        pair = scratch.pairs.at(index)
        own, mine = scratch.pairs.load(pair, True), scratch.pairs.piece(pair, True)
        # A point that lies on segments is on their surface, however many there are.
        flat = mine.corners == 1 and mine.thin and scratch.pairs.piece(pair, False).thin
        if not flat and scratch.difference.gap(vec.of(0.0, 0.0)) < -own:
            slop = max(slop, own)
    if slop == 0:
        return False
    way_out = push_out(scene, scratch, 1024 * slop)
    return not (way_out.found and way_out.depth == 0)


def contact(scratch: Scratch, a: structs.Body, b: structs.Body) -> outputs.PenetrationOutput:
    """Return the normal, the depth and a shared point of two bodies that overlap."""
    if closed_forms.contact(a, b, scratch.faces, scratch.penetration):
        return scratch.penetration
    return general_contact(scratch, a, b)


def general_contact(scratch: Scratch, a: structs.Body, b: structs.Body) -> outputs.PenetrationOutput:
    still, output, swapped = vec.of(0.0, 0.0), scratch.penetration, is_simpler(b, a)
    if swapped:
        a, b = b, a
    slop = max(poses.slop_of(a), poses.slop_of(b))
    if poses.is_convex(a) and poses.is_convex(b):
        mine = a.geometry.nodes[a.geometry.decomposition].piece
        theirs = b.geometry.nodes[b.geometry.decomposition].piece
        scratch.difference.load(a, mine, b, theirs, 0.0, -1)
        output.depth = max(0.0, -scratch.difference.gap(still))
        output.normal = scratch.difference.normal
        output.point = scratch.difference.shared_point(slop)
        return output

    sunk = common_point(scratch, a, b).depth > 0
    scene = scratch.scene_of(a, b, still, False)
    if not (sunk and convolution.push(scratch, a, b, slop)) and not discs.free_point(scratch, a, b, slop):
        push_out(scene, scratch, math.inf)
    if sunk and output.depth == 0:
        output.depth = vec.length(output.move)
    elif not sunk and output.depth <= 2 * slop:
        output.depth = 0.0
        scratch.pairs.collect_near(scene, 0.0)
        for index in range(scratch.pairs.count):
            scratch.pairs.at(index).hit = True
        chosen = normals.choose(scratch.pairs, still, still)
        output.normal = scratch.pairs.at(chosen).normal if chosen >= 0 else output.normal
    if swapped:
        output.normal = -output.normal
    return output


def common_point(scratch: Scratch, a: structs.Body, b: structs.Body) -> outputs.PenetrationOutput:
    """Return a point of both bodies where two pieces overlap most, and that depth if it is more than slop."""
    still, output = vec.of(0.0, 0.0), scratch.penetration
    found = deepest(scratch.scene_of(a, b, still, False), scratch.pairs, still, False)
    sunk = found >= 0
    least = max(poses.slop_of(a), poses.slop_of(b))
    for index in range(0 if sunk else scratch.pairs.count):
        scratch.pairs.load(scratch.pairs.at(index), False)
        gap = scratch.difference.gap(still)
        if gap < least:
            found, least = index, gap
    if found < 0:  # they meet in a sliver that no convex piece covers
        output.point, output.depth = gaps.between(scratch, a, b).point, 0.0
    else:
        slop = scratch.pairs.load(scratch.pairs.at(found), False)
        output.depth = -scratch.difference.gap(still) if sunk else 0.0
        output.point = scratch.difference.shared_point(slop)
    return output
