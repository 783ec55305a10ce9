"""The first half of a move: what has happened to the body since its last one."""

from .._geometry.bodies import poses, structs
from .._geometry.distance import gaps
from .._geometry.minkowski import piece_pairs
from .._native import boxes, num, vec
from .._native.keys import Keys
from .._values import trig
from .._world.motion import depenetration, moving_solids
from .._world.motion.controller import CharacterController
from .._world.motion.state import MoveState
from .._world.storage import rows
from .._world.storage.store import Store


def floor_of(store: Store, state: MoveState) -> int:
    """Return the slot of the solid that a mover stood on, or -1."""
    if state.floor < 0:
        return -1
    traits = rows.traits(store.traits, 0)
    if state.floor_slot < store.proxies.count and traits[state.floor_slot].id == state.floor:
        return state.floor_slot if traits[state.floor_slot].flags & rows.ALIVE else -1
    return store.slot_of(state.floor)


def resume(mover: CharacterController, state: MoveState) -> int:
    """Take up where the last move ended."""
    mover.since, mover.grounded = (
        min(state.clock, mover.store.motion.clock + 1),
        state.floor >= 0 and not vec.is_zero(mover.up),
    )
    if vec.is_zero(mover.body.position - state.position):
        mover.floor_normal, mover.push = state.floor_normal, state.push if state.stuck else vec.of(0.0, 0.0)
        for identity, piece in state.dropped:
            slot = mover.store.slot_of(identity)
            if slot >= 0:
                mover.dropped.add(num.pair(slot, piece))
    if vec.dot(mover.floor_normal, mover.up) <= 0:  # `up` has changed
        mover.floor_normal = vec.of(0.0, 0.0)
    return 0


def has_floor_moved(mover: CharacterController, state: MoveState, floor: int) -> bool:
    body = mover.overlay.body(floor)
    return not vec.is_zero(body.position - state.floor_position) or body.angle != state.floor_angle


def yield_to_solids(mover: CharacterController, state: MoveState) -> int:
    """Take the strikes of fast solids, ride the floor, and take the other solids' pushes."""
    store, floor = mover.store, floor_of(mover.store, state)
    displaced = not vec.is_zero(mover.body.position - state.position)
    if store.motion.fast_solids:
        fast = Keys()
        for identity in sorted(store.motion.fast_solids):
            slot = store.slot_of(identity)
            if rows.trait(store.traits, slot).flags & rows.ENABLED:
                fast.add(slot)
        if moving_solids.take_strikes(mover, fast, floor):
            floor = -1
    origin = mover.body.position
    if floor >= 0 and has_floor_moved(mover, state, floor) and can_ride(mover, state, floor, displaced):
        body, arm = mover.overlay.body(floor), state.foot - state.floor_position
        motion, spin = body.position - state.floor_position, body.angle - state.floor_angle
        if spin != 0:
            motion = motion + (vec.rotate(arm, trig.rotation_of(spin)) - arm)
        legs = mover.leg_count
        moving_solids.ride(mover, floor, motion, spin != 0)
        if rows.extra(store.extras, floor).driven and not mover.settle(mover.up):
            stay_if_free(mover, origin, legs)
        mover.carried = mover.body.position - origin
    return moving_solids.take_pushes(mover, origin, not displaced)


def stay_if_free(mover: CharacterController, origin: complex, legs: int) -> int:
    """Take back a ride that a wall has turned into the mover below."""
    ridden, ridden_legs = mover.body.position, mover.leg_count
    mover.go_back(origin, legs)
    if not mover.settle(mover.up):
        mover.go_back(ridden, ridden_legs)
    return 0


def can_ride(mover: CharacterController, state: MoveState, floor: int, displaced: bool) -> bool:
    store = mover.store
    if rows.extra(store.extras, floor).teleport_clock >= mover.since or not mover.is_allowed(floor):
        return False
    if not rows.trait(store.traits, floor).flags & rows.ENABLED or (
        store.has_exclusions and store.excludes(mover.mover, floor)
    ):
        return False
    if not displaced:
        return True
    before = mover.scratch.second
    structs.copy_body(before, mover.overlay.body(floor))
    poses.set_pose(before, state.floor_position, state.floor_angle)
    return gaps.gap(mover.scratch, mover.body, before) <= 64 * max(mover.slop(), poses.slop_of(before))


def is_continuous(state: MoveState, body: structs.Body, start: complex) -> bool:
    """Say whether a body that began the move at `start` is where it was, or has only changed its shape there."""
    if not state.known or vec.is_zero(start - state.position):
        return state.known
    box = boxes.moved(poses.box_of(body), start - body.position)
    return vec.largest(boxes.half(box) - boxes.half(state.bounds)) > 4 * poses.padding_of(body) and boxes.overlap(
        box, state.bounds
    )


def work_free(mover: CharacterController, state: MoveState, start: complex) -> bool:
    """Leave the solids that the body is inside, and stay on a one-way floor after a change of shape."""
    known, shift = is_continuous(state, mover.body, start), mover.body.position - start
    floor = floor_of(mover.store, state) if known and mover.grounded and mover.store.has_surfaces else -1
    if floor >= 0 and not vec.is_zero(mover.open_side(floor)):
        box, old = poses.box_of(mover.body), boxes.moved(state.bounds, shift)
        change = vec.largest(boxes.center(box) - boxes.center(old)) + vec.largest(boxes.half(box) - boxes.half(old))
        reshaped = rows.extra(mover.store.extras, mover.mover).teleport_clock >= mover.since
        if (reshaped or change > 4 * mover.near()) and change <= max(boxes.size(old), 0.5 * boxes.size(box)):
            mover.list_touched(-piece_pairs.NEAR_SLOPS)
            sunk, lift = mover.is_touched(floor), 2.5 * change if change > 4 * mover.near() else 0.5 * mover.size()
            if not moving_solids.stay_on_top(mover, floor, lift) and sunk:
                return False
    return depenetration.work_free(mover, state.core + shift, known)
