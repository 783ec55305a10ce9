# cython: nonecheck=False
"""What holds a mover up: a walkable face, the edge of a step, or two steep faces that lean together."""

import math

from ..._geometry.bodies import poses
from ..._geometry.casts import linear
from ..._native import vec
from ..storage import rows
from . import hit_rows
from .controller import CharacterController

SAMPLES = 8  # rays that follow the ground from the face of a step to its top


def find_top(mover: CharacterController, point: complex, normal: complex, limit: float) -> int:
    """Follow the ground uphill from a point of a steep face, to a walkable top or a summit no higher than `limit`.

    Returns 0 if the point is the edge of the top, a later sample's number if the top is farther up, and -1 if none is.
    """
    up, hair = mover.up, 64 * mover.near()
    inward = vec.scale(vec.left(up), -1.0 if vec.dot(vec.left(up), normal) > 0 else 1.0)
    height, slope = vec.dot(point, up), math.sqrt(1 - mover.least_rise * mover.least_rise) / mover.least_rise
    room = limit - height + (2 + slope) * hair
    if room < hair:
        return -1
    start = vec.along(vec.along(point, up, room), inward, -hair)
    run = room / max(slope, 0.1) + 2 * hair
    free = run * mover.hit.fraction if mover.ray_from(start, vec.scale(inward, run)).hit else math.inf
    for k in range(SAMPLES + 1):
        offset = 2 * hair + (run - 2 * hair) * k / SAMPLES
        offset = min(offset, free - 0.5 * hair) if k else offset
        if offset > free or offset < 2 * hair:
            break
        if not mover.ray_from(vec.along(start, inward, offset), vec.scale(up, -room - hair)).hit:
            return k
        if mover.hit.inside:
            break
        if mover.kind_of(mover.hit.normal) == hit_rows.FLOOR or vec.dot(mover.hit.point, up) < height:
            return k
        height = vec.dot(mover.hit.point, up)
    return -1


def is_on_step(mover: CharacterController, point: complex, normal: complex) -> bool:
    """Say whether a steep contact is the edge of a top within a step of the feet, or the face of a whole step."""
    if mover.step_height == 0 or vec.dot(normal, mover.up) <= 1e-6:
        return False
    found = find_top(mover, point, normal, mover.feet() + mover.step_height)
    if found <= 0:
        return found == 0
    # Near the top of a tall, steep slope there is a top but no floor below.
    start, legs = mover.body.position, mover.leg_count
    lowest, motion = vec.dot(mover.hit.point, mover.up) - mover.step_height, vec.scale(mover.up, -mover.step_height)
    for _ in range(SAMPLES):
        downhill = vec.along(motion, normal, -vec.dot(motion, normal))
        if not mover.travel(vec.scale(downhill, 1.001 * mover.step_height / -vec.dot(downhill, mover.up))):
            break
        normal = mover.hit.normal
        if mover.kind_of(normal) != hit_rows.WALL:
            break
    on_floor = mover.hit.hit and mover.kind_of(normal) == hit_rows.FLOOR
    on_floor = on_floor and mover.feet() >= lowest - 0.25 * mover.step_height
    mover.go_back(start, legs)
    return on_floor


def climb(mover: CharacterController, level: complex, point: complex, normal: complex) -> float:
    """Go up, across and down onto a step that the body has run into. Returns the part of `level` that it covered."""
    up, start, legs, near = mover.up, mover.body.position, mover.leg_count, mover.near()
    if find_top(mover, point, normal, mover.feet() + mover.step_height) < 0:
        return 0.0
    mover.travel(vec.scale(up, mover.step_height + (4 * near if mover.thin else 0.0)))
    risen = vec.dot(mover.body.position - start, up)
    part = min(1.0, 0.5 * mover.step_height / vec.length(level))  # going farther could put it on a second step
    part *= mover.hit.fraction if mover.travel(vec.scale(level, part)) else 1.0
    if part * vec.length(level) > near:
        if not mover.travel(vec.scale(up, -risen)) or mover.kind_of(mover.hit.normal) == hit_rows.FLOOR:
            return part
        normal, point = mover.hit.normal, mover.hit.point
        if find_top(mover, point, normal, mover.feet() + mover.step_height) >= 0:
            return part
    mover.go_back(start, legs)
    return 0.0


def find_support(mover: CharacterController, depth: float, rising: bool) -> bool:
    """Look straight down, and if something within `depth` would hold the body, stand on it."""
    up, near = mover.up, mover.near()
    if not mover.cast(vec.scale(up, -depth)).hit:
        return False
    slot, normal, point, drop = mover.hit.tag, mover.hit.normal, mover.hit.point, mover.hit.fraction * depth
    start, legs = mover.body.position, mover.leg_count
    if drop > near:
        mover.go(vec.scale(up, -drop))
    if mover.kind_of(normal) != hit_rows.FLOOR and (rising or not is_held(mover, point, normal)):
        mover.go_back(start, legs)
        return False
    mover.floor, mover.foot, mover.floor_normal = slot, point, normal
    return True


def is_held(mover: CharacterController, point: complex, normal: complex) -> bool:
    """Say whether a body on a steep face cannot slide down it, or is on a step."""
    downhill = vec.unit(vec.along(-mover.up, normal, vec.dot(mover.up, normal)))
    if mover.cast(vec.scale(downhill, mover.near())).hit:
        if mover.kind_of(mover.hit.normal) == hit_rows.FLOOR:
            return True
        if vec.cross(normal, mover.up) * vec.cross(mover.hit.normal, mover.up) < 0:
            return True
    return mover.grounded and is_on_step(mover, point, normal)


def find_ground(mover: CharacterController, motion: complex, rising: bool) -> int:
    """Settle what the mover ends up standing on, holding it to the ground if it may."""
    if mover.floor >= 0 and mover.bounce_off(mover.floor) > 0:
        return 0
    depth, before = mover.near() + 1e-9 * vec.largest(motion), mover.body.position
    if mover.grounded and not rising:
        depth += mover.snap + mover.reach_down
    if not find_support(mover, depth, rising):
        mover.floor, mover.floor_normal = -1, vec.of(0.0, 0.0)
    elif not vec.is_zero(mover.body.position - before):
        row = mover.record(mover.floor, hit_rows.FLOOR, mover.floor_normal, mover.foot)
        row.fraction, row.length = 1.0, vec.length(motion)
    return 0


def choose_floor(mover: CharacterController, previous: int) -> int:
    """Among several touched floors that may move differently, take the one under the middle of the body."""
    differs = False
    for index in range(mover.touched.count if mover.touched.count > 1 else 0):
        slot = mover.touched_at(index)
        differs |= mover.any_movable and not rows.trait(mover.store.traits, slot).flags & rows.STATIC
        extra = rows.extra(mover.store.extras, slot)
        differs |= mover.store.has_surfaces and not vec.is_zero(extra.surface_motion)
        differs |= mover.store.moving_groups & mover.wanted != 0 and extra.last_move_clock != 0
    near, best = mover.near(), math.inf
    for index in range(mover.touched.count if differs else 0):
        slot = mover.touched_at(index)
        scene = mover.scratch.scene_of(mover.body, mover.overlay.body(slot), mover.open_side(slot), False)
        hit = linear.from_outside(scene, mover.scratch, vec.scale(mover.up, -near))
        if hit.hit and vec.dot(hit.normal, mover.floor_normal) > 1 - 1e-9:
            off = abs(vec.cross(mover.up, hit.point - poses.center_of(mover.body)))
            conveys = not vec.is_zero(rows.extra(mover.store.extras, slot).surface_motion)
            off -= near * (2 * conveys + (slot == previous))
            if off < best - 0.5 * near:
                best, mover.floor, mover.foot = off, slot, hit.point
    return 0
