# cython: nonecheck=False
"""When a one-way solid stops a mover. Each convex piece is judged by itself, so it does not matter how a level is cut.

A piece counts if the body starts outside it, and meets it from the open side at a place that is not buried.
"""

from ..._geometry import outputs
from ..._geometry.bodies import structs
from ..._geometry.casts import linear
from ..._geometry.minkowski import items, piece_pairs
from ..._geometry.minkowski.piece_pairs import PiecePairs
from ..._native import memory, num, vec
from ..._native.keys import Keys

COVER_SLOPS = 1024.0  # a place is buried if a point this far in front of it is in another one-way piece


def key_of(pairs: PiecePairs, pair: items.PiecePair) -> int:
    return num.pair(pairs.scene.obstacles[pair.obstacle].tag, pair.theirs)


def is_passing(pairs: PiecePairs, pair: items.PiecePair, move: complex, dropped: Keys) -> bool:
    """Say whether, after a move, the body is inside a one-way piece or is dropping through it."""
    for k in range(dropped.count):
        if memory.keys(dropped.block, 0)[k] == key_of(pairs, pair):
            return True
    slop = pairs.load(pair, False)
    return pairs.difference.gap(move) < -piece_pairs.NEAR_SLOPS * slop


def counts(pairs: PiecePairs, pair: items.PiecePair, hit: outputs.CastOutput, move: complex, dropped: Keys) -> bool:
    """Say whether a hit from the open side, after `move`, is at a place that no piece of either side buries."""
    slop = pairs.load(pair, False)
    pairs.difference.meeting(move, hit.normal, 4 * slop)
    stretch, arcs = vec.scale(vec.left(hit.normal), pairs.difference.spare), structs.arcs(pairs.difference.theirs, 0)
    at_corner = pairs.piece(pair, False).radius > 0
    for k in range(pairs.difference.their_count):
        at_corner = at_corner or vec.largest(arcs[k].point - hit.point) <= 16 * slop
    at_corner = at_corner and vec.largest(stretch) <= 16 * slop
    for side in range(-1, 2):
        point, buried = vec.along(hit.point, stretch, side), False
        for index in range(pairs.count):
            other = pairs.at(index)
            if buried or not pairs.is_one_way(other):
                continue
            if key_of(pairs, other) == key_of(pairs, pair):
                behind = vec.along(point - move, hit.normal, -COVER_SLOPS * slop)
                buried = other.mine != pair.mine and holds(pairs, other, True, behind)
                continue
            buried = holds(pairs, other, False, vec.along(point, hit.normal, COVER_SLOPS * slop))
            # The corner that it shares with a piece being passed belongs to that piece.
            if not buried and at_corner and holds(pairs, other, False, point):
                buried = is_passing(pairs, other, move, dropped)
        if not buried:
            return True
    return False


def holds(pairs: PiecePairs, pair: items.PiecePair, mine: bool, point: complex) -> bool:
    slop, count = pairs.load(pair, False), pairs.difference.my_count if mine else pairs.difference.their_count
    arcs = structs.arcs(pairs.difference.mine, 0) if mine else structs.arcs(pairs.difference.theirs, 0)
    return pairs.difference.gap_of(arcs, 0, count, point) <= 16 * slop


def first_hit(pairs: PiecePairs, motion: complex, output: outputs.CastOutput, dropped: Keys, floor: complex) -> int:
    """Cast through the listed pairs, and return the one that stops the body, or -1.

    `floor` is the normal of the face that the body stands on, or zero. That face counts even where it is buried.
    """
    linear.meet_all(pairs, motion)
    for index in range(pairs.count):
        pair = pairs.at(index)
        if pair.hit and pairs.is_one_way(pair):
            # A body with no thickness can lie in the seam of two pieces, inside neither.
            in_seam = pair.side != 0 and pair.enter * vec.length(motion) < -piece_pairs.NEAR_SLOPS * pairs.slop(pair)
            pair.hit = not in_seam and not is_passing(pairs, pair, vec.of(0.0, 0.0), dropped)
    while True:
        first = linear.earliest(pairs)
        if first < 0:
            return -1
        pair = pairs.at(linear.describe(pairs, first, motion, output))
        if not pairs.is_one_way(pair):
            return pair.number
        move, side = vec.scale(motion, output.fraction), pairs.scene.obstacles[pair.obstacle].one_way
        slop = pairs.load(pair, False)
        rounding = pairs.piece(pair, True).radius + pairs.piece(pair, False).radius
        if rounding == 0 and vec.dot(motion, side) < 0 and pairs.difference.reach(side) - vec.dot(move, side) <= slop:
            output.normal = side  # where a tip comes down on a corner, the top is what it meets
        if vec.dot(output.normal, side) >= linear.ONE_WAY_COSINE:
            standing = vec.dot(output.normal, floor) > 1 - 1e-9 and -vec.dot(move, floor) <= 64 * slop
            if standing or counts(pairs, pair, output, move, dropped):
                return pair.number
        pair.hit = False
