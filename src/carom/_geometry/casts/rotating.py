"""Casts in which the body, its obstacles or both turn, by conservative advancement.

Each step finds the separating axis of a pair of pieces and bounds, to second order, how soon any corner can cross
it. The axis is held by each body in turn and the longer step is taken, so rolling and sliding contacts do not stall.
"""

import math

from ..._native import boxes, vec
from ..._native.runtime import Block
from ..._values import trig
from .. import outputs
from ..bodies import poses, structs
from ..minkowski import items, minkowski, normals, piece_pairs
from ..scratch import Scratch
from . import linear, paths

STEPS_A_RADIAN = 4000.0  # running out of steps counts as a hit, never as a miss
WHOLE_TURN = 6.283185307179586


def cast(scene: structs.Scene, scratch: Scratch, mine: paths.Path, theirs: paths.Path) -> outputs.CastOutput:
    """Cast the body along the path `mine`, against obstacles that all follow `theirs`."""
    relative = mine.motion - theirs.motion
    output = linear.starts_inside(scene, scratch, relative)
    if output.hit:
        return output
    turning, arm = turns(mine, scene.body), 0.0
    for index in range(scene.count):
        turning = turning or turns(theirs, scene.obstacles[index].body)
        arm = max(arm, arm_of(theirs, scene.obstacles[index].body))
    if not turning:
        if linear.from_outside(scene, scratch, relative).hit:
            output.point = vec.along(output.point, theirs.motion, output.fraction)
        return output

    start, stride, most = 0.0, 1.0, piece_pairs.cast_budget(scene)
    while start < 1:
        end = min(1.0, start + stride)
        if not collect_between(scene, scratch, mine, theirs, start, end, arm, most):
            stride, most = 0.25 * stride, 1.25 * most
        elif first_of_pairs(scene, scratch, mine, theirs, end):
            return output
        else:
            start, stride = end, 2 * stride
    return outputs.miss(output, False)


def collect_between(
    scene: structs.Scene,
    scratch: Scratch,
    mine: paths.Path,
    theirs: paths.Path,
    start: float,
    end: float,
    arm: float,
    most: float,
) -> bool:
    """List the pairs of a part of the cast, by standing the body where it then is as the obstacles see it."""
    span, body = end - start, scene.body
    margin = min(2.0, abs(mine.spin) * span) * arm_of(mine, body) + min(2.0, abs(theirs.spin) * span) * arm
    back = trig.rotation_of(-theirs.spin * start)
    if start > 0:
        body = scratch.spare
        pose(mine, body, scene.body, start)
        body.position = carry(theirs, vec.along(body.position, theirs.motion, -start), 0.0, back)
        body.rotation = vec.rotate(body.rotation, back)
    seen = structs.scene(body, scene.obstacles, scene.count, scene.inclusive, scene.inflated)
    motion = vec.rotate(vec.scale(mine.motion - theirs.motion, span), back)
    complete = scratch.pairs.collect(seen, most, vec.of(0.0, 0.0), motion, margin)
    scratch.pairs.use_body(scene.body)
    return complete


def first_of_pairs(scene: structs.Scene, scratch: Scratch, mine: paths.Path, theirs: paths.Path, end: float) -> bool:
    for index in range(scratch.pairs.count):
        pair = scratch.pairs.at(index)
        advance(scene, scratch, pair, mine, theirs, end)
        if pair.hit and not scratch.pairs.is_one_way(pair):
            end = min(end, pair.leave + 1e-9)
    while True:
        first = linear.earliest(scratch.pairs)
        if first < 0:
            return False
        obstacle = describe(scene, scratch, scratch.pairs.at(first), mine, theirs)
        if not linear.passes_through(scratch.pairs, obstacle, scratch.cast.normal):
            return True


def gap_at(
    scene: structs.Scene, scratch: Scratch, pair: items.PiecePair, mine: paths.Path, theirs: paths.Path, time: float
) -> float:
    pose(mine, scratch.spare, scene.body, time)
    pose(theirs, scratch.other_spare, scene.obstacles[pair.obstacle].body, time)
    scratch.difference.load(scratch.spare, pair.mine, scratch.other_spare, pair.theirs, 0.0, -1)
    return scratch.difference.gap(vec.of(0.0, 0.0))


def advance(
    scene: structs.Scene, scratch: Scratch, pair: items.PiecePair, mine: paths.Path, theirs: paths.Path, end: float
) -> int:
    """Follow one pair of pieces until they meet or `end` comes. `pair.leave` is when the hit was certain."""
    slop = max(scratch.pairs.slop(pair), poses.SLOP * max(vec.largest(mine.pivot), vec.largest(theirs.pivot)))
    gap = gap_at(scene, scratch, pair, mine, theirs, 0.0)
    started_touching = gap <= slop
    floor = min(gap, 0.0) - slop  # the gap that no step may pass
    if scene.inclusive and not started_touching:
        floor = 0.0
    elif scratch.pairs.piece(pair, True).thin and scratch.pairs.piece(pair, False).thin and not started_touching:
        floor = 0.0  # two thin pieces can cross without ever having a depth
    time = 0.0
    steps = STEPS_A_RADIAN * min(1000.0, 1 + abs(mine.spin) + abs(theirs.spin))
    while gap > floor + 0.5 * slop and steps > 0:
        normal = scratch.difference.normal
        step = safe_step(scratch.difference.mine, scratch.difference.my_count, mine, theirs, normal, gap - floor, time)
        if time + step < end:
            other = safe_step(
                scratch.difference.theirs, scratch.difference.their_count, theirs, mine, -normal, gap - floor, time
            )
            step = max(step, other)
        if time + step < end and abs(mine.spin) > WHOLE_TURN and theirs.spin == 0:
            step = max(step, radial_step(scratch, mine, mine.motion - theirs.motion, floor, time))
        if time + step >= end:
            if (
                not scene.inclusive
                or started_touching
                or end < 1
                or gap_at(scene, scratch, pair, mine, theirs, 1.0) > slop
            ):
                return 0
            time, gap = 1.0, 0.0
            break
        if time + step == time:
            break
        time += step
        steps -= 1
        gap = gap_at(scene, scratch, pair, mine, theirs, time)

    # Step back from a depth of slop to the moment of touching.
    normal = scratch.difference.normal
    point = scratch.difference.meeting(vec.of(0.0, 0.0), normal, 4 * slop)
    closing = vec.dot(paths.velocity(theirs, point, time) - paths.velocity(mine, point, time), normal)
    pair.hit = True
    pair.enter = pair.leave = time
    if started_touching and (closing * time <= 4 * slop and time < 1e-5):
        pair.enter = 0.0
    elif gap < 0 and closing * 1e-9 > -gap:
        pair.enter = max(0.0, time + gap / closing)
    return 0


def safe_step(
    block: Block, count: int, moving: paths.Path, holder: paths.Path, normal: complex, room: float, time: float
) -> float:
    """Return a time within which no point of a piece can come `room` nearer to an axis that turns with `holder`."""
    arcs = structs.arcs(block, 0)
    pivot, origin = vec.along(moving.pivot, moving.motion, time), vec.along(holder.pivot, holder.motion, time)
    motion = moving.motion - holder.motion
    speed, frame, own = vec.length(motion), abs(holder.spin), abs(moving.spin)
    twist = moving.spin - holder.spin
    front = minkowski.support(arcs, count, -normal)
    shared = frame * frame * speed + 2 * frame * speed
    step = math.inf
    for k in range(count):
        longest = 0.0
        # An arc is bounded both by its whole circle and by its own nearest point; either bound is safe.
        for whole in range(2 if arcs[k].radius > 0 else 1):
            point = arcs[k].point if whole else minkowski.farthest(arcs, count, k, -normal)
            radius = arcs[k].radius if whole else 0.0
            height = room + max(-room, front + vec.dot(normal, point) - radius)
            if whole and front + vec.dot(normal, point) - radius <= -room:
                continue
            extra = arcs[k].radius - radius
            arm = vec.length(arcs[k].point - pivot) + extra
            bend = shared + min(
                frame * frame * vec.length(pivot - origin) + twist * twist * arm,
                frame * frame * (vec.length(arcs[k].point - origin) + extra + 2 * min(1.0, own) * arm)
                + own * (own + 2 * frame) * arm,
            )
            velocity = vec.along(motion, vec.left(point - pivot), moving.spin)
            rate = vec.dot(normal, vec.along(velocity, vec.left(point - origin), -holder.spin))
            root = math.sqrt(rate * rate + 2 * bend * height)
            if rate < 0:
                longest = max(longest, 2 * height / (root - rate))
            else:
                longest = max(longest, (rate + root) / bend if bend > 0 else math.inf)
        step = min(step, longest)
    return step


def radial_step(scratch: Scratch, path: paths.Path, motion: complex, floor: float, time: float) -> float:
    """Return a time within which the other piece stays out of the annulus that the body's piece spins in."""
    mine, theirs = structs.arcs(scratch.difference.mine, 0), structs.arcs(scratch.difference.theirs, 0)
    my_count, their_count = scratch.difference.my_count, scratch.difference.their_count
    pivot, kept, step = vec.along(path.pivot, path.motion, time), scratch.difference.normal, 0.0
    room = scratch.difference.gap_of(theirs, 0, their_count, pivot) - reach_from(mine, my_count, pivot) - floor
    if room >= 0:
        closing = -vec.dot(motion, scratch.difference.normal)
        step = room / closing if closing > 0 else math.inf
    else:  # it may lie in the hole
        reach = reach_from(theirs, their_count, pivot)
        room = scratch.difference.gap_of(mine, 0, my_count, pivot) - reach - floor
        if room >= 0:
            # That reach is convex in time, so it stays under the line to its value at the end.
            growth = reach_from(theirs, their_count, vec.along(pivot, motion, 1 - time)) - reach
            step = (1 - time) * room / growth if growth > 0 else math.inf
    scratch.difference.normal = kept
    return step


def reach_from(arcs: list[structs.Arc], count: int, point: complex) -> float:
    """Return the distance from a point to the farthest point of a piece."""
    reach = 0.0
    for k in range(count):
        reach = max(reach, vec.length(minkowski.farthest(arcs, count, k, vec.unit(arcs[k].point - point)) - point))
    return reach


def describe(
    scene: structs.Scene, scratch: Scratch, pair: items.PiecePair, mine: paths.Path, theirs: paths.Path
) -> int:
    """Fill in a pair's hit, and return the obstacle that gives the normal."""
    time = pair.enter
    gap_at(scene, scratch, pair, mine, theirs, time)
    normal = scratch.difference.normal
    point = scratch.difference.meeting(vec.of(0.0, 0.0), normal, piece_pairs.NEAR_SLOPS * scratch.pairs.slop(pair))
    twist = mine.spin - theirs.spin
    if twist != 0:  # of two faces that lie flush, only one end is driven in
        point = vec.along(point, vec.left(normal), scratch.difference.spare if twist > 0 else -scratch.difference.spare)
    ahead = vec.unit(paths.velocity(mine, point, time) - paths.velocity(theirs, point, time))
    if theirs.spin == 0:
        # Stand the body where it hits, in the obstacles' frame, to rule out buried faces.
        scratch.pairs.use_body(scratch.spare)
        chosen = normals.choose(scratch.pairs, vec.scale(theirs.motion, -time), ahead)
        scratch.pairs.use_body(scene.body)
        if chosen >= 0:
            pair = scratch.pairs.at(chosen)
            normal = pair.normal
    elif vec.dot(normal, ahead) > 0.1:  # thin pieces at no distance have two normals
        normal = -normal
    outputs.hit(scratch.cast, time, normal, point, scene.obstacles[pair.obstacle].tag, False)
    return pair.obstacle


def pose(path: paths.Path, later: structs.Body, body: structs.Body, time: float) -> None:
    rotation = trig.rotation_of(path.spin * time)
    structs.copy_body(later, body)
    later.position, later.rotation = carry(path, body.position, time, rotation), vec.rotate(body.rotation, rotation)


def carry(path: paths.Path, point: complex, time: float, rotation: complex) -> complex:
    if path.spin != 0:
        point = path.pivot + vec.rotate(point - path.pivot, rotation)
    return vec.along(point, path.motion, time)


def arm_of(path: paths.Path, body: structs.Body) -> float:
    """Return a distance from the pivot that no point of the body exceeds."""
    return (vec.length(poses.center_of(body) - path.pivot) + body.geometry.radius) * (1 + 1e-9)


def probe(path: paths.Path, body: structs.Body) -> boxes.Probe:
    return poses.sweeping(boxes.grown(poses.box_of(body), min(2.0, abs(path.spin)) * arm_of(path, body)), path.motion)


def turns(path: paths.Path, body: structs.Body) -> bool:
    """Say whether the turning matters: a circle spinning on its centre stays where it is."""
    if path.spin == 0 or not body.geometry.simple or body.geometry.pieces[0].corners != 1:
        return path.spin != 0
    return not vec.is_zero(vec.rotate(body.geometry.arcs[0].point, body.rotation) + body.position - path.pivot)
