"""Casts in which the mover, its obstacles or both turn, by conservative advancement.

Each step finds the separating axis of a pair of pieces and bounds, to second order, how soon any corner can cross
it. The axis is held by each body in turn and the longer step is taken, so rolling and sliding contacts do not stall.
"""

import math

from ..._native import boxes, vec
from ..._native.runtime import Block
from ..._values import trig
from ..bodies import poses, structs
from ..minkowski import minkowski, normals, scratch
from ..minkowski import scene as scenes
from ..minkowski.scene import Scene
from . import linear
from .path import Path

STEPS_A_RADIAN = 4000.0  # running out of steps counts as a hit, never as a miss


def sweep(scene: Scene) -> bool:
    """Membership the mover along the scene's path `mine`, against obstacles that all follow `theirs`."""
    return follow(scene, scene.mine, scene.theirs)


def follow(scene: Scene, mine: Path, theirs: Path) -> bool:
    relative = mine.motion - theirs.motion
    if linear.starts_inside(scene, relative):
        return True
    turning = mine.turns(scene.mover)
    arm = 0.0
    for index in range(scene.obstacle_count):
        body = scratch.obstacle(scene.obstacles, index).body
        turning = turning or theirs.turns(body)
        arm = max(arm, theirs.arm(body))
    if not turning:
        if not linear.straight(scene, relative):
            return False
        scene.point = vec.along(scene.point, theirs.motion, scene.fraction)
        return True

    scene.inside = False
    start, stride, most = 0.0, 1.0, scene.pair_budget()
    while start < 1:
        end = min(1.0, start + stride)
        if not find_pairs_between(scene, mine, theirs, start, end, arm, most):
            stride, most = 0.25 * stride, 1.25 * most
        elif first_of_pairs(scene, mine, theirs, end):
            return True
        else:
            start, stride = end, 2 * stride
    return False


def find_pairs_between(
    scene: Scene, mine: Path, theirs: Path, start: float, end: float, arm: float, most: float
) -> bool:
    """List the pairs of a part of the cast, by standing the mover where it then is as the obstacles see it."""
    span, mover = end - start, scene.mover
    margin = min(2.0, abs(mine.spin) * span) * mine.arm(mover) + min(2.0, abs(theirs.spin) * span) * arm
    back = trig.rotation_of(-theirs.spin * start)
    structs.copy_body(scene.point_body, mover)
    if start > 0:
        mine.pose(mover, scene.point_body, start)
        mover.position = theirs.carry(vec.along(mover.position, theirs.motion, -start), 0.0, back)
        mover.rotation = vec.rotate(mover.rotation, back)
    motion = vec.rotate(vec.scale(mine.motion - theirs.motion, span), back)
    complete = scene.find_pairs_up_to(most, vec.of(0.0, 0.0), motion, margin)
    structs.copy_body(mover, scene.point_body)
    return complete


def first_of_pairs(scene: Scene, mine: Path, theirs: Path, end: float) -> bool:
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        advance(scene, pair, mine, theirs, end)
        if pair.hit and vec.is_zero(scratch.obstacle(scene.obstacles, pair.obstacle).one_way):
            end = min(end, pair.leave + 1e-9)
    while True:
        first = linear.earliest(scene)
        if first < 0:
            return False
        describe(scene, first, mine, theirs)
        if not linear.passes_through(scene):
            return True
        linear.let_pass(scene)


def gap_at(scene: Scene, pair: scratch.PiecePair, mine: Path, theirs: Path, time: float) -> float:
    mine.pose(scene.mover_later, scene.mover, time)
    theirs.pose(scene.other_later, scratch.obstacle(scene.obstacles, pair.obstacle).body, time)
    scene.difference.load(scene.mover_later, pair.mine, scene.other_later, pair.theirs)
    scene.difference.merge(0.0)
    scene.tick()
    return scene.difference.gap(vec.of(0.0, 0.0))


def advance(scene: Scene, pair: scratch.PiecePair, mine: Path, theirs: Path, end: float) -> int:
    """Follow one pair of pieces until they meet or `end` comes. `pair.leave` is when the hit was certain."""
    body = scratch.obstacle(scene.obstacles, pair.obstacle).body
    slop = max(scene.slop_with(pair.obstacle), poses.SLOP * max(vec.largest(mine.pivot), vec.largest(theirs.pivot)))
    gap = gap_at(scene, pair, mine, theirs, 0.0)
    started_touching = gap <= slop
    floor = min(gap, 0.0) - slop  # the gap that no step may pass
    if scene.inclusive and not started_touching:
        floor = 0.0
    elif (
        scene.mover.geometry.pieces[pair.mine].thin and body.geometry.pieces[pair.theirs].thin and not started_touching
    ):
        floor = 0.0  # two thin pieces can cross without ever having a depth
    time = 0.0
    steps = STEPS_A_RADIAN * min(1000.0, 1 + abs(mine.spin) + abs(theirs.spin))
    while gap > floor + 0.5 * slop and steps > 0:
        normal = scene.difference.normal
        step = safe_step(scene.difference.mine, scene.difference.my_count, mine, theirs, normal, gap - floor, time)
        if time + step < end:
            other = safe_step(
                scene.difference.theirs, scene.difference.their_count, theirs, mine, -normal, gap - floor, time
            )
            step = max(step, other)
        if time + step >= end:
            if not scene.inclusive or started_touching or end < 1 or gap_at(scene, pair, mine, theirs, 1.0) > slop:
                return 0
            time, gap = 1.0, 0.0
            break
        if time + step == time:
            break
        time += step
        steps -= 1
        gap = gap_at(scene, pair, mine, theirs, time)

    # Step back from a depth of slop to the moment of touching.
    normal = scene.difference.normal
    point = scene.difference.meeting(vec.of(0.0, 0.0), normal, 4 * slop)
    closing = vec.dot(theirs.velocity(point, time) - mine.velocity(point, time), normal)
    pair.hit = True
    pair.enter = pair.leave = time
    if started_touching and (closing * time <= 4 * slop and time < 1e-5):
        pair.enter = 0.0
    elif gap < 0 and closing * 1e-9 > -gap:
        pair.enter = max(0.0, time + gap / closing)
    return 0


def safe_step(block: Block, count: int, moving: Path, holder: Path, normal: complex, room: float, time: float) -> float:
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


def describe(scene: Scene, first: int, mine: Path, theirs: Path) -> int:
    pair = scratch.pair(scene.pairs, first)
    time = pair.enter
    still = vec.of(0.0, 0.0)
    slop = scene.slop_with(pair.obstacle)
    gap_at(scene, pair, mine, theirs, time)
    scene.fraction = time
    scene.struck = pair.obstacle
    normal = scene.difference.normal
    point = scene.difference.meeting(still, normal, scenes.NEAR_SLOPS * slop)
    twist = mine.spin - theirs.spin
    if twist != 0:  # of two faces that lie flush, only one end is driven in
        point = vec.along(point, vec.left(normal), scene.difference.spare if twist > 0 else -scene.difference.spare)
    ahead = vec.unit(mine.velocity(point, time) - theirs.velocity(point, time))
    scene.normal = normal
    if theirs.spin == 0:
        # Stand the mover where it strikes, in the obstacles' frame, to rule out buried faces.
        structs.copy_body(scene.point_body, scene.mover)
        structs.copy_body(scene.mover, scene.mover_later)
        for index in range(scene.pair_count):  # their boxes were those of the start
            scratch.pair(scene.pairs, index).box = boxes.around(still, math.inf, math.inf)
        normals.choose(scene, vec.scale(theirs.motion, -time), ahead)
        structs.copy_body(scene.mover, scene.point_body)
        scene.difference.pair = -1
    elif vec.dot(normal, ahead) > 0.1:  # thin pieces at no distance have two normals
        scene.normal = -normal
    scene.point = point
    return 0
