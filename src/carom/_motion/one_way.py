# cython: nonecheck=False
"""When a one-way solid stops a mover. Each convex piece is judged by itself.

A piece counts if the body starts outside it, and meets it from the open side at a place that is not buried. A level top
is buried only by the rest of its own polygon, so each of several touching rows is a ledge.
"""

from .._geometry import outputs
from .._geometry.bodies import structs
from .._geometry.casts import linear
from .._geometry.minkowski import items, piece_pairs
from .._geometry.minkowski.piece_pairs import PiecePairs
from .._native import num, vec
from .._native.keys import Keys
from . import tolerances


def key_of(pairs: PiecePairs, pair: items.PiecePair) -> int:
    return num.pair(pairs.scene.obstacles[pair.obstacle].tag, pair.theirs)


def is_passing(pairs: PiecePairs, pair: items.PiecePair, move: complex, dropped: Keys) -> bool:
    """Say whether, after a move, the body is inside a one-way piece or is dropping through it."""
    if dropped.holds(key_of(pairs, pair)):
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
        at_corner = at_corner or vec.largest(arcs[k].point - hit.point) <= tolerances.CLEARANCE * slop
    at_corner = at_corner and vec.largest(stretch) <= tolerances.CLEARANCE * slop
    pairs.difference.face(arcs, pairs.difference.their_count, hit.normal, slop)
    level = vec.dot(hit.normal, pairs.scene.obstacles[pair.obstacle].one_way) > 1 - tolerances.PARALLEL
    level = level and pairs.difference.high - pairs.difference.low > tolerances.CLEAR * slop  # a face, not a tip
    outlined = pairs.scene.obstacles[pair.obstacle].body.geometry.outlined
    for side in range(-1, 2):
        point, buried = vec.along(hit.point, stretch, side), False
        for index in range(pairs.count):
            other = pairs.at(index)
            if buried or not pairs.is_one_way(other):
                continue
            if key_of(pairs, other) == key_of(pairs, pair):
                behind = vec.along(point - move, hit.normal, -tolerances.CLEAR * slop)
                buried = other.mine != pair.mine and holds(pairs, other, True, behind)
                continue
            if not level or (outlined and other.obstacle == pair.obstacle):
                buried = holds(pairs, other, False, vec.along(point, hit.normal, tolerances.CLEAR * slop))
            # The corner that it shares with a piece being passed belongs to that piece, unless that one ends there.
            if not buried and at_corner and holds(pairs, other, False, point):
                beneath = -pairs.difference.face(
                    structs.arcs(pairs.difference.theirs, 0), pairs.difference.their_count, -hit.normal, slop
                )
                goes_on = not level or beneath < vec.dot(point, hit.normal) - tolerances.CLEAR * slop
                buried = goes_on and is_passing(pairs, other, move, dropped)
        if not buried:
            return True
    return False


def holds(pairs: PiecePairs, pair: items.PiecePair, mine: bool, point: complex) -> bool:
    slop, count = pairs.load(pair, False), pairs.difference.my_count if mine else pairs.difference.their_count
    arcs = structs.arcs(pairs.difference.mine, 0) if mine else structs.arcs(pairs.difference.theirs, 0)
    return pairs.difference.gap_of(arcs, 0, count, point) <= tolerances.CLEARANCE * slop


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
            standing = (
                vec.dot(output.normal, floor) > 1 - tolerances.PARALLEL
                and -vec.dot(move, floor) <= tolerances.GROUND * slop
            )
            if standing or counts(pairs, pair, output, move, dropped):
                return pair.number
        pair.hit = False
