"""Seams: where a piece with no area is pressed from both sides at one place.

Such a piece is deep in no single other piece, yet it is inside their union, or across it. Being touched on both sides
at different places is no seam: a segment fits a gap of exactly its length.
"""

import math

from ..._native import vec
from ..bodies import structs
from . import minkowski, scratch
from .scene import Scene

ALONG = 2  # a pair's `side`, beside 1 and -1, when both pieces lie on the line itself
TIP_SLOPS = 256.0  # contact this near to a segment's end is contact with the end


def needs_inflation(scene: Scene, pair: scratch.PiecePair) -> bool:
    """Say whether a pair's thin piece is grown outright, because it could hide in a single point."""
    if scene.inflated:
        return True
    mine, theirs = piece_of(scene, pair, True), piece_of(scene, pair, False)
    if not mine.thin and not theirs.thin:
        return False
    if mine.thin and theirs.thin and not scene.is_convex(scene.mover):  # two chains can cross joint on joint
        return True
    return vec.length(run_of(scene, pair, mine.thin)) <= 4 * TIP_SLOPS * scene.slop_with(pair.obstacle)


def piece_of(scene: Scene, pair: scratch.PiecePair, mine: bool) -> structs.Piece:
    if mine:
        return structs.piece_of(scene.mover.geometry, pair.mine)
    return structs.piece_of(scratch.obstacle(scene.obstacles, pair.obstacle).body.geometry, pair.theirs)


def run_of(scene: Scene, pair: scratch.PiecePair, mine: bool) -> complex:
    """Return the step from a thin piece's start to its end, in the world."""
    body = scene.mover if mine else scratch.obstacle(scene.obstacles, pair.obstacle).body
    first = piece_of(scene, pair, mine).first
    return vec.rotate(body.geometry.arcs[first + 1].point - body.geometry.arcs[first].point, body.rotation)


def share(a: scratch.PiecePair, b: scratch.PiecePair, mine: bool) -> bool:
    """Say whether two pairs have the same piece of the mover, or else of an obstacle."""
    return a.mine == b.mine if mine else a.obstacle == b.obstacle and a.theirs == b.theirs


def in_common(a: scratch.PiecePair, b: scratch.PiecePair) -> float:
    return min(a.leave, b.leave) - max(a.enter, b.enter)


def pinched(scene: Scene, move: complex) -> int:
    """Return one of the listed pairs whose segment lies in a seam after `move`, or -1.

    Unless its `side` is `ALONG`, its `partner` is the pair across the seam.
    """
    if scene.pair_count < 2:
        return -1
    found = pinched_on(scene, move, True)
    return found if found >= 0 or scene.is_convex(scene.mover) else pinched_on(scene, move, False)


def pinched_on(scene: Scene, move: complex, mine: bool) -> int:
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        pair.side = pressed(scene, pair, move, mine)
        if pair.side == ALONG:  # a chain may come from one side, run along the segment, and leave by the other
            return index
    for index in range(scene.pair_count):
        left = scratch.pair(scene.pairs, index)
        if left.side == 1:
            for other in range(scene.pair_count):
                right = scratch.pair(scene.pairs, other)
                if right.side == -1 and share(left, right, mine) and in_common(left, right) >= 0:
                    left.partner = other
                    return index
            scene.tick()
    return -1


def pressed(scene: Scene, pair: scratch.PiecePair, move: complex, mine: bool) -> int:
    """Return the side from which a pair's segment is touched, or 0, and put the stretch in `enter` and `leave`."""
    if not piece_of(scene, pair, mine).thin or needs_inflation(scene, pair):
        return 0
    if not vec.is_zero(scratch.obstacle(scene.obstacles, pair.obstacle).one_way):
        return 0
    slop = scene.load(pair, False)
    if scene.difference.gap(move) > 2 * slop:
        return 0
    run = run_of(scene, pair, mine)
    side = 1 if vec.cross(run, scene.difference.normal) > 0 else -1
    if mine:
        start = structs.arcs(scene.difference.mine, 0)[0].point + move
        scene.difference.my_count = minkowski.make_circle(scene.difference.mine, start, 0.0)
    else:
        start = structs.arcs(scene.difference.theirs, 0)[0].point - move
        scene.difference.their_count = minkowski.make_circle(scene.difference.theirs, start, 0.0)
    scene.difference.merge(3 * slop)
    scene.difference.chord(run if mine else -run, 0.0)
    tip = TIP_SLOPS * slop / vec.length(run)
    pair.enter, pair.leave = max(tip, scene.difference.enter), min(1 - tip, scene.difference.leave)
    if pair.enter > pair.leave:
        return 0
    return ALONG if piece_of(scene, pair, not mine).thin and pair.leave - pair.enter > tip else side


def close(scene: Scene, motion: complex, mine: bool) -> int:
    """Make a hit of each place where a cast would take a thin piece into a seam, or through a joint."""
    for index in range(scene.pair_count):
        first = scratch.pair(scene.pairs, index)
        if abs(first.side) != 1 or not piece_of(scene, first, mine).thin:
            continue
        run, length = run_of(scene, first, mine), vec.length(motion)
        slop = scene.slop_with(first.obstacle)
        if abs(vec.cross(run, motion)) > 2 * slop * length:  # broadside on, it is grazed at its two ends
            continue
        # Each graze lasts while the whole piece passes, so two at one place have at least that long in common.
        passing, margin = max(0.0, vec.length(run) - slop) / length, slop / length
        follow_along(scene, first, mine, passing)
        for other in range(scene.pair_count):
            later = scratch.pair(scene.pairs, other)
            if later.side == -first.side and later.enter >= first.enter and share(first, later, mine):
                common = in_common(first, later)
                # Arriving is a hit only at a mere point, which the next cast would start on and leave.
                if common >= passing and (later.enter < 1 - margin or common <= 4 * margin):
                    later.hit = True
        scene.tick()
    return 0


def follow_along(scene: Scene, graze: scratch.PiecePair, mine: bool, passing: float) -> int:
    """Prolong a graze over the segments that run on from it along the path: sliding does not change the side."""
    reached = -math.inf
    while graze.leave > reached:
        reached = graze.leave
        for index in range(scene.pair_count):
            pair = scratch.pair(scene.pairs, index)
            if pair.side == ALONG and share(graze, pair, mine) and in_common(graze, pair) >= passing:
                graze.leave = max(graze.leave, pair.leave)
    return 0
