"""Straight casts: where a moving body, or a ray, first meets its obstacles.

Each pair of pieces is a ray from the origin against their Minkowski difference.
"""

import math

from ..._native import vec
from .. import outputs
from ..bodies import poses, structs
from ..minkowski import items, normals, piece_pairs, seams
from ..minkowski.piece_pairs import PiecePairs
from ..penetration import pushout
from ..scratch import Scratch

ONE_WAY_COSINE = 1e-6  # a one-way solid blocks at faces that lean toward its open side at least this much


def cast(scene: structs.Scene, scratch: Scratch, motion: complex) -> outputs.CastOutput:
    """Cast a body that may start anywhere."""
    output = starts_inside(scene, scratch, motion)
    return output if output.hit else from_outside(scene, scratch, motion)


def starts_inside(scene: structs.Scene, scratch: Scratch, motion: complex) -> outputs.CastOutput:
    """Return a hit at 0 if the body starts deeper than slop."""
    still = vec.of(0.0, 0.0)
    index = pushout.deepest(scene, scratch.pairs, still, False)
    if index < 0 and scratch.pairs.count > 1 and pushout.in_seam(scene, scratch):
        index = pushout.deepest(scene, scratch.pairs, still, True)
        index = index if index >= 0 else seams.pinched(scratch.pairs, still)
    if index < 0:
        return outputs.miss(scratch.cast, False)
    found = scratch.pairs.at(index)
    for earlier in range(index):  # the first obstacle, not the deepest, so that the order of adding decides
        pair = scratch.pairs.at(earlier)
        if pair.obstacle < found.obstacle and not scratch.pairs.is_one_way(pair):
            slop = scratch.pairs.load(pair, False)
            if scratch.difference.gap(still) < -slop:
                found = pair
    slop = scratch.pairs.load(found, False)
    scratch.difference.gap(still)
    normal = scratch.difference.normal if vec.is_zero(motion) else -vec.unit(motion)
    point = scene.body.position if poses.is_bare_point(scene.body) else scratch.difference.shared_point(slop)
    return outputs.hit(scratch.cast, 0.0, normal, point, scene.obstacles[found.obstacle].tag, True)


def from_outside(scene: structs.Scene, scratch: Scratch, motion: complex) -> outputs.CastOutput:
    """Cast a body that does not start inside."""
    output = outputs.miss(scratch.cast, False)
    if vec.squared(motion) == 0:
        return rests_on(scene, scratch.pairs, output) if scene.inclusive else output
    start, stride, most = 0.0, 1.0, piece_pairs.cast_budget(scene)
    while start < 1:
        end = min(1.0, start + stride)
        if not scratch.pairs.collect(scene, most, vec.scale(motion, start), vec.scale(motion, end - start), 0.0):
            stride, most = 0.25 * stride, 1.25 * most
        elif first_of_pairs(scratch.pairs, motion, output) and output.fraction <= end:
            return output
        else:
            start, stride = end, 2 * stride
    return outputs.miss(output, False)


def meet_all(pairs: PiecePairs, motion: complex) -> int:
    grazes, ahead = 0, vec.unit(motion)
    for index in range(pairs.count):
        pair = pairs.at(index)
        meet(pairs, pair, motion, ahead)
        grazes += pair.side != 0
    if grazes > 1:
        seams.close(pairs, motion, True)
        seams.close(pairs, motion, False)
    return 0


def first_of_pairs(pairs: PiecePairs, motion: complex, output: outputs.CastOutput) -> bool:
    meet_all(pairs, motion)
    while True:
        first = earliest(pairs)
        if first < 0:
            return False
        obstacle = pairs.at(describe(pairs, first, motion, output)).obstacle
        if not passes_through(pairs, obstacle, output.normal):
            return True


def earliest(pairs: PiecePairs) -> int:
    first, fraction = -1, math.inf
    for index in range(pairs.count):
        pair = pairs.at(index)
        if pair.hit and max(0.0, pair.enter) < fraction:
            first, fraction = index, max(0.0, pair.enter)
    return first


def passes_through(pairs: PiecePairs, obstacle: int, normal: complex) -> bool:
    """Say whether an obstacle is one-way, and was met from a closed side or from within. If so, forget its hits."""
    one_way = pairs.scene.obstacles[obstacle].one_way
    if vec.is_zero(one_way):
        return False
    passes = vec.dot(normal, one_way) < ONE_WAY_COSINE
    for index in range(pairs.count):
        if not passes and pairs.at(index).obstacle == obstacle:
            slop = pairs.load(pairs.at(index), False)
            passes = pairs.difference.gap(vec.of(0.0, 0.0)) < -piece_pairs.NEAR_SLOPS * slop
    for index in range(pairs.count if passes else 0):
        if pairs.at(index).obstacle == obstacle:
            pairs.at(index).hit = False
    return passes


def rests_on(scene: structs.Scene, pairs: PiecePairs, output: outputs.CastOutput) -> outputs.CastOutput:
    """Answer a ray of no length that lies on a surface."""
    still = vec.of(0.0, 0.0)
    pairs.collect_near(scene, 0.0)
    for index in range(pairs.count):
        pair = pairs.at(index)
        slop = pairs.load(pair, False)
        pair.hit = pairs.difference.gap(still) <= slop and not pairs.is_one_way(pair)
    chosen = normals.choose(pairs, still, still)
    if chosen < 0:
        return outputs.miss(output, False)
    pair = pairs.at(chosen)
    return outputs.hit(output, 0.0, pair.normal, scene.body.position, scene.obstacles[pair.obstacle].tag, False)


def meet(pairs: PiecePairs, pair: items.PiecePair, motion: complex, ahead: complex) -> int:
    """Work out whether and when one pair of pieces meets."""
    slop = pairs.load(pair, pairs.scene.inflated)
    leftward = vec.left(ahead)
    to_left = pairs.difference.reach(leftward)
    if to_left < -slop:
        return 0
    to_right = pairs.difference.reach(-leftward)
    if to_right < -slop:
        return 0
    if min(to_left, to_right) <= slop:
        return graze(pairs, pair, motion, to_left, to_right, slop)

    pairs.difference.chord(motion, 0.0)
    enter, leave = pairs.difference.enter, pairs.difference.leave
    before_start = -pairs.difference.enter_reach  # how far the start is outside the face that it enters by
    past_entry = pairs.difference.enter_reach - vec.dot(pairs.difference.normal, motion)
    past_exit = vec.dot(pairs.difference.exit_normal, motion) - pairs.difference.leave_reach
    if leave <= 0 or past_entry < -slop:
        return 0
    if pairs.scene.inclusive:
        if pairs.difference.leave_reach <= slop and pairs.difference.gap(vec.of(0.0, 0.0)) <= slop:
            # It starts on the far surface, and heads away unless it only creeps off it.
            if past_exit > slop or pairs.difference.leave_reach - past_exit > 4 * slop:
                return 0
        elif enter > 1 and pairs.difference.gap(motion) > slop:
            return 0
    else:
        pairs.difference.chord(motion, slop)
        if pairs.difference.enter < pairs.difference.leave:
            if pairs.difference.enter >= 1 or pairs.difference.leave <= 0:
                return 0
        elif before_start <= 0.5 * slop or (past_exit <= slop and not is_flat(pairs, pair)):
            # Too thin to be entered, so it must be crossed. Reaching a wall of no thickness counts: once on it,
            # a mover is on neither side, and the next cast could only leave.
            return 0
    if enter > 0 and before_start <= slop and pairs.difference.gap(vec.of(0.0, 0.0)) <= slop:
        enter = 0.0
    pair.hit = True
    pair.enter = max(0.0, min(1.0, enter))
    return 0


def is_flat(pairs: PiecePairs, pair: items.PiecePair) -> bool:
    return pairs.piece(pair, True).thin and pairs.piece(pair, False).thin


def graze(
    pairs: PiecePairs, pair: items.PiecePair, motion: complex, to_left: float, to_right: float, slop: float
) -> int:
    """Record the stretch over which the path runs along a difference without entering it."""
    if not pairs.scene.inclusive and (
        pairs.scene.inflated or not (pairs.piece(pair, True).thin or pairs.piece(pair, False).thin)
    ):
        return 0
    length = vec.length(motion)
    side = 1 if to_left > to_right else -1
    toward_path = vec.scale(vec.left(vec.unit(motion)), -side)
    pairs.difference.face(structs.arcs(pairs.difference.merged, 0), pairs.difference.count, toward_path, 2 * slop)
    start = pairs.difference.low if side > 0 else -pairs.difference.high
    end = pairs.difference.high if side > 0 else -pairs.difference.low
    if end <= slop or start > length + slop:
        return 0
    pair.enter = 0.0 if abs(start) <= slop else start / length
    pair.leave = (end + slop) / length
    if pairs.scene.inclusive:
        pair.hit = True
    else:
        pair.side = seams.ALONG if max(to_left, to_right) <= slop else side
    return 0


def describe(pairs: PiecePairs, first: int, motion: complex, output: outputs.CastOutput) -> int:
    """Fill in the earliest pair's hit, and return the pair that gives the normal: one that touches then."""
    fraction = max(0.0, min(1.0, pairs.at(first).enter))
    move, scene = vec.scale(motion, fraction), pairs.scene
    chosen = normals.choose(pairs, move, vec.unit(motion))
    pair = pairs.at(chosen if chosen >= 0 else first)
    slop, normal = pairs.load(pair, scene.inflated), pair.normal
    if chosen < 0:
        pairs.difference.gap(move)
        normal = pairs.difference.normal
        if not scene.inclusive and vec.dot(normal, motion) >= 0:
            pairs.difference.chord(motion, 0.0)
            normal = pairs.difference.normal
        elif vec.dot(normal, vec.unit(motion)) > 1e-6:  # the piece is too small to have faces
            normal = -vec.unit(motion)
    point = scene.body.position + move
    if not poses.is_bare_point(scene.body):
        point = pairs.difference.meeting(move, normal, 4 * slop)
    outputs.hit(output, fraction, normal, point, scene.obstacles[pair.obstacle].tag, False)
    return pair.number
