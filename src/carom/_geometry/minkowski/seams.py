"""Seams: where a piece with no area is pressed from both sides at one place.

Such a piece is deep in no single other piece, yet it is inside their union, or across it. Being touched on both sides
at different places is no seam: a segment fits a gap of exactly its length.
"""

import math

from ..._native import vec
from ..bodies import poses, structs
from . import items
from .piece_pairs import PiecePairs

ALONG = 2  # a pair's `side`, beside 1 and -1, when both pieces lie on the line itself
TIP_SLOPS = 256.0  # contact this near to a segment's end is contact with the end


def needs_inflation(pairs: PiecePairs, pair: items.PiecePair) -> bool:
    """Say whether a pair's thin piece is grown outright, because it could hide in a single point."""
    if pairs.scene.inflated:
        return True
    mine, theirs = pairs.piece(pair, True), pairs.piece(pair, False)
    if not mine.thin and not theirs.thin:
        return False
    # A point that is one part among others may lie in an exact fit. It is grown only once it is found enclosed.
    if mine.thin and mine.corners == 1 and not poses.is_convex(pairs.scene.body):
        return False
    other = pairs.scene.obstacles[pair.obstacle].body
    if theirs.thin and theirs.corners == 1 and not poses.is_convex(other) and not poses.is_convex(pairs.scene.body):
        return False
    if mine.thin and theirs.thin and not poses.is_convex(pairs.scene.body):  # two chains can cross joint on joint
        return True
    return vec.length(run_of(pairs, pair, mine.thin)) <= 4 * TIP_SLOPS * pairs.slop(pair)


def run_of(pairs: PiecePairs, pair: items.PiecePair, mine: bool) -> complex:
    """Return the step from a thin piece's start to its end, in the world."""
    body = pairs.scene.body if mine else pairs.scene.obstacles[pair.obstacle].body
    first = pairs.piece(pair, mine).first
    return vec.rotate(body.geometry.arcs[first + 1].point - body.geometry.arcs[first].point, body.rotation)


def share(a: items.PiecePair, b: items.PiecePair, mine: bool) -> bool:
    """Say whether two pairs have the same piece of the body, or else of an obstacle."""
    return a.mine == b.mine if mine else a.obstacle == b.obstacle and a.theirs == b.theirs


def in_common(a: items.PiecePair, b: items.PiecePair) -> float:
    return min(a.leave, b.leave) - max(a.enter, b.enter)


def pinched(pairs: PiecePairs, move: complex) -> int:
    """Return one of the listed pairs whose segment lies in a seam after `move`, or -1.

    Unless its `side` is `ALONG`, its `partner` is the pair across the seam.
    """
    if pairs.count < 2:
        return -1
    found = pinched_on(pairs, move, True)
    return found if found >= 0 or poses.is_convex(pairs.scene.body) else pinched_on(pairs, move, False)


def pinched_on(pairs: PiecePairs, move: complex, mine: bool) -> int:
    for index in range(pairs.count):
        pair = pairs.at(index)
        pair.side = pressed(pairs, pair, move, mine)
        if pair.side == ALONG:  # a chain may come from one side, run along the segment, and leave by the other
            return index
    for index in range(pairs.count):
        left = pairs.at(index)
        if left.side == 1:
            for other in range(pairs.count):
                right = pairs.at(other)
                if right.side == -1 and share(left, right, mine) and in_common(left, right) >= 0:
                    left.partner = other
                    return index
            pairs.difference.tick()
    return -1


def pressed(pairs: PiecePairs, pair: items.PiecePair, move: complex, mine: bool) -> int:
    """Return the side from which a pair's segment is touched, or 0, and put the stretch in `enter` and `leave`."""
    if not pairs.piece(pair, mine).thin or needs_inflation(pairs, pair):
        return 0
    if pairs.is_one_way(pair):
        return 0
    if pairs.piece(pair, not mine).thin and pairs.piece(pair, not mine).corners == 1:  # a point is on neither side
        return 0
    slop = pairs.load(pair, False)
    if pairs.difference.gap(move) > 2 * slop:
        return 0
    if pairs.piece(pair, mine).corners == 1:
        # A point is enclosed if a short step in each of 32 directions stays inside.
        step = vec.scale(pairs.difference.normal, 64 * slop)
        for _ in range(32):
            for index in range(pairs.count):
                other = pairs.at(index)
                if share(pair, other, mine):
                    pairs.load(other, False)
                    if pairs.difference.gap(move + step) <= 2 * slop:
                        break
            else:
                return pairs.difference.tick()
            step = vec.rotate(step, vec.of(0.9807852804032304, 0.19509032201612825))
        return ALONG
    run = run_of(pairs, pair, mine)
    side = 1 if vec.cross(run, pairs.difference.normal) > 0 else -1
    start = structs.arc(pairs.difference.mine, 0).point + move
    if not mine:
        start = structs.arc(pairs.difference.theirs, 0).point - move
    pairs.difference.replace(mine, start, 0.0, 3 * slop)
    pairs.difference.chord(run if mine else -run, 0.0)
    tip = TIP_SLOPS * slop / vec.length(run)
    pair.enter, pair.leave = max(tip, pairs.difference.enter), min(1 - tip, pairs.difference.leave)
    if pair.enter > pair.leave:
        return 0
    return ALONG if pairs.piece(pair, not mine).thin and pair.leave - pair.enter > tip else side


def close(pairs: PiecePairs, motion: complex, mine: bool) -> int:
    """Make a hit of each place where a cast would take a thin piece into a seam, or through a joint."""
    for index in range(pairs.count):
        first = pairs.at(index)
        if first.side not in (1, -1) or not pairs.piece(first, mine).thin:
            continue
        run, length = run_of(pairs, first, mine), vec.length(motion)
        slop = pairs.slop(first)
        if abs(vec.cross(run, motion)) > 2 * slop * length:  # broadside on, it is grazed at its two ends
            continue
        # Each graze lasts while the whole piece passes, so two at one place have at least that long in common.
        passing, margin = max(0.0, vec.length(run) - slop) / length, slop / length
        follow_along(pairs, first, mine, passing)
        for other in range(pairs.count):
            later = pairs.at(other)
            if later.side == -first.side and later.enter >= first.enter and share(first, later, mine):
                common = in_common(first, later)
                # Arriving is a hit only at a mere point, which the next cast would start on and leave.
                if common >= passing and (later.enter < 1 - margin or common <= 4 * margin):
                    later.hit = True
        pairs.difference.tick()
    return 0


def follow_along(pairs: PiecePairs, graze: items.PiecePair, mine: bool, passing: float) -> int:
    """Prolong a graze over the segments that run on from it along the path: sliding does not change the side."""
    reached = -math.inf
    while graze.leave > reached:
        reached = graze.leave
        for index in range(pairs.count):
            pair = pairs.at(index)
            if pair.side == ALONG and share(graze, pair, mine) and in_common(graze, pair) >= passing:
                graze.leave = max(graze.leave, pair.leave)
    return 0
