# cython: nonecheck=False
"""Collide and slide. Each face turns what is left of the asked motion, never the result of an earlier turn."""

import math

from ..._geometry.bodies import poses
from ..._geometry.casts import linear
from ..._native import num, vec
from . import controller, ground, hit_rows
from .controller import CharacterController

MOST_HITS = 256  # in one move; the motion that is left after them is dropped

# Why the body moves. Only its own motion bounces or cuts corners.
OWN, RIDE = 0, 1
PUSH = 2  # by a solid, which it passes on to every mover in the way
SHOVE = 3  # by a mover, which it passes on only to pushable ones
RELATIVE = 4  # it stands still, and is seen from a solid that moves


def slide(mover: CharacterController, motion: complex, cause: int, rising: bool) -> bool:
    """Move as far as the solids allow, and say whether any was in the way."""
    up, start, legs = mover.up, mover.body.position, mover.leg_count
    wanted = heading = motion
    blocker = pressed = vec.of(0.0, 0.0)  # the face that last turned it, until it has moved on; what that face took
    left, travelled, asked = 1.0, 0.0, -1
    blocked, may_nudge = False, cause == OWN and mover.corner_correction > 0
    for _ in range(MOST_HITS):
        if vec.is_zero(heading):
            break
        if not mover.travel(heading):
            if not vec.is_zero(pressed):
                follow_curve(mover, pressed, motion)
            break
        time, normal, point, slot = mover.hit.fraction, mover.hit.normal, mover.hit.point, mover.hit.tag
        distance, slop = time * vec.length(heading), mover.slop()
        travelled, left = travelled + distance, left * (1 - time)
        wanted, heading, pressed = vec.scale(wanted, 1 - time), vec.scale(heading, 1 - time), vec.of(0.0, 0.0)
        if distance > 4 * slop:
            blocker = vec.of(0.0, 0.0)
        if time > 0:
            mover.settle(normal)
        kind, bounce = mover.kind_of(normal), mover.bounce_off(slot) if cause == OWN else 0.0
        level = vec.along(wanted, up, -vec.dot(wanted, up))
        if mover.any_movable and cause != RELATIVE and slot != asked:
            asked = slot
            if mover.make_way(slot, shove(mover, heading, level, normal, cause), cause):
                if cause == OWN:
                    note(mover.record(slot, hit_rows.GAVE_WAY, normal, point), left, travelled)
                continue
        if may_nudge and bounce == 0 and (vec.is_zero(up) or (rising and vec.dot(normal, up) < -1e-6)):
            may_nudge = not cut_corner(mover, heading, normal, point)
            if not may_nudge:
                continue
        if kind != hit_rows.FLOOR and mover.step_height > 0 and bounce == 0 and cause != RELATIVE and not rising:
            if vec.dot(level, normal) < 0 and (mover.grounded or ground.find_support(mover, mover.near(), False)):
                mover.grounded = True
                part = ground.climb(mover, level, point, normal)
                if part > 0:
                    mover.reach_down += mover.step_height if mover.snap > 0 else 0.0
                    wanted = heading = vec.scale(level, 1 - part)
                    left, travelled, blocker = left * (1 - part), travelled + part * vec.length(level), vec.of(0.0, 0.0)
                    continue
            elif mover.grounded and ground.is_on_step(mover, point, normal):
                kind = hit_rows.FLOOR
        blocked, mover.blocker = True, normal
        if cause in (OWN, RELATIVE):
            note(mover.record(slot, kind, normal, point), left, travelled)

        heading = controller.clipped(heading if bounce > 0 else wanted, normal, up, kind, bounce)
        if bounce > 0:
            wanted, blocker = heading, vec.of(0.0, 0.0)
            continue
        if kind == hit_rows.FLOOR:
            # Follow the slope at the same level speed. The floor takes the fall, so standing still stays still.
            mover.reach_down += vec.dot(heading - wanted, up)
            wanted, mover.grounded, mover.floor_normal = heading, True, normal
            rise = -vec.dot(heading, normal) / vec.dot(up, normal)
            if rise > 0 or (not rising and mover.kind_of(normal) == hit_rows.FLOOR):
                heading = vec.along(heading, up, rise)
                mover.reach_down += max(0.0, rise)
        else:
            pressed = wanted - heading
        if vec.largest(heading) <= 0.25 * slop:
            break
        if vec.dot(heading, blocker) < -1e-9 * vec.length(heading):
            mover.cornered = mover.cornered or cause == OWN
            break
        blocker = normal
    if mover.thin and cause == OWN:
        mover.settle(up)
        shed_clearance(mover, vec.of(1.0, 0.0))
        shed_clearance(mover, vec.of(0.0, 1.0))
    if blocked and vec.largest(mover.body.position - start) <= 2 * mover.slop():  # rounding must not make it creep
        mover.go_back(start, legs)
    return blocked


def shed_clearance(mover: CharacterController, axis: complex) -> int:
    """Take a body that has left a face back to the round coordinate that its clearance kept it from.

    Otherwise those few slops would decide, much later, on which side it passes a corner that it meets exactly.
    """
    at = vec.dot(mover.body.position, axis)
    off, near = num.floor(256 * at + 0.5) / 256.0 - at, mover.near()
    reach = vec.scale(axis, 2 * near)
    if off != 0 and abs(off) <= near and not mover.cast(reach).hit and not mover.cast(-reach).hit:
        mover.body.position = vec.along(mover.body.position, axis, off)
    return 0


def note(row: hit_rows.HitRow, left: float, travelled: float) -> None:
    row.fraction, row.length = 1 - left, travelled / (1 - left) if left < 1 else 0.0


def shove(mover: CharacterController, heading: complex, level: complex, normal: complex, cause: int) -> complex:
    """Return how far a mover that is in the way would have to go."""
    if cause == RIDE:
        return vec.of(0.0, 0.0)
    if vec.is_zero(mover.up) or (cause == PUSH and mover.kind_of(normal) != hit_rows.WALL):
        return vec.scale(normal, vec.dot(heading, normal))
    return level if mover.kind_of(normal) == hit_rows.WALL and vec.dot(level, normal) < 0 else vec.of(0.0, 0.0)


def follow_curve(mover: CharacterController, pressed: complex, motion: complex) -> int:
    """Close the gap that sliding along a tangent leaves at a round solid, so that the body goes on touching it."""
    if mover.cast(pressed).hit and mover.hit.fraction > 0:
        turned = abs(vec.cross(mover.hit.normal, mover.blocker)) > 1e-12
        into = vec.dot(mover.hit.normal, motion) < -1e-9 * vec.largest(motion)
        if turned and into and vec.dot(mover.hit.normal, mover.blocker) > 0.5:
            mover.go(vec.scale(pressed, mover.hit.fraction))
    return 0


def cut_corner(mover: CharacterController, heading: complex, normal: complex, point: complex) -> bool:
    """Nudge the body sideways past a corner that it has clipped by no more than `corner_correction`."""
    ahead, hair = -normal if vec.is_zero(mover.up) else mover.up, 64 * mover.near()
    if vec.is_zero(mover.up) and vec.dot(heading, ahead) < 0.999 * abs(vec.cross(heading, ahead)):
        return False
    shift = shortest_shift(mover, ahead, hair)
    if abs(shift) < 1e-3 * min(mover.size(), mover.corner_correction) or vec.cross(ahead, normal) != 0:
        # The body or the corner is round, and is past it only once the widest part is.
        ahead = vec.unit(heading) if vec.is_zero(mover.up) else mover.up
        shift = shortest_shift(mover, ahead, max(hair, vec.dot(point - poses.center_of(mover.body), ahead)))
    start, legs = mover.body.position, mover.leg_count
    if abs(shift) <= mover.corner_correction + mover.near() and shift != 0:
        if not mover.travel(vec.scale(vec.left(ahead), shift)) and not mover.travel(vec.scale(ahead, 4 * mover.near())):
            return True
        mover.go_back(start, legs)
    return False


def shortest_shift(mover: CharacterController, ahead: complex, depth: float) -> float:
    """Return the shortest move leftward that would free the body if it stood `depth` ahead, or one too long."""
    limit, across, start = 2 * mover.corner_correction + mover.near(), vec.left(ahead), mover.body.position
    mover.surround(depth + limit)
    best = math.inf
    for side in range(-1, 2, 2):
        shift, deep = 0.0, True
        while deep and shift <= limit:
            deep = False
            mover.body.position = vec.along(vec.along(start, ahead, depth), across, side * shift)
            mover.scratch.pairs.collect(mover.scene(), math.inf, vec.of(0.0, 0.0), vec.scale(ahead, -depth), 0.0)
            for index in range(mover.scratch.pairs.count):
                pair = mover.scratch.pairs.at(index)
                slop = mover.scratch.pairs.load(pair, True)
                if deep or mover.scratch.pairs.is_one_way(pair):
                    continue
                if mover.scratch.difference.gap(vec.of(0.0, 0.0)) < -slop:
                    mover.scratch.difference.chord(vec.scale(across, side), 0.0)
                    shift, deep = shift + max(slop, mover.scratch.difference.leave), True
                elif linear.is_flat(mover.scratch.pairs, pair) and has_crossed(mover, ahead, depth):
                    shift, deep = shift + max(slop, mover.scratch.difference.reach(vec.scale(across, side))), True
        best = side * shift if shift < abs(best) else best
    mover.body.position = start
    return best


def has_crossed(mover: CharacterController, ahead: complex, depth: float) -> bool:
    """Say whether the last `depth` of the way ahead led through the loaded difference, as it can if that is flat."""
    left, right = mover.scratch.difference.reach(vec.left(ahead)), mover.scratch.difference.reach(-vec.left(ahead))
    if min(left, right) < 0:
        return False
    mover.scratch.difference.chord(vec.scale(ahead, -depth), 0.0)
    return 0 <= mover.scratch.difference.enter <= 1
