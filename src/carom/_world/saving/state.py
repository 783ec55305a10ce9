"""Everything that a world's future depends on, copied out and put back: the core of snapshots and pickles."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import structs
from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from ..._shapes.solid import Solid
from ..._values.errors import StateError
from ..step.stepper import Stepper
from ..step.touching import Touching
from ..storage import rows
from ..storage.handle import Handle
from ..storage.store import Store


class Membership:
    """Who is in a world, and as what: all that only more than a move can change. Snapshots share one while they can."""

    def __init__(self, count: int) -> None:
        self.handles: list[Any] = []
        self.shapes: list[Any] = [None] * count
        self.data: list[Any] = [None] * count


class State:
    """Rows as the store has them, with the objects that they lean on. Nothing here changes once it is filled in."""

    def __init__(self, store: Store, count: int, membership: Membership) -> None:
        self.store, self.count, self.membership = store, count, membership
        self.bodies, self.boxes, self.traits, self.extras, self.marks = Block(), Block(), Block(), Block(), Block()
        self.has_extras = False
        self.fast: dict[int, Any] = {}
        self.fast_solids: dict[int, Any] = {}
        self.legs: dict[int, list[complex]] = {}
        self.moves: dict[int, Any] = {}
        self.asleep = self.awake = Touching()
        self.counters = (0, 0, 0, 0, 0, 0)  # the next id, the steps, and the store's four clocks


def membership_of(store: Store) -> Membership:
    if store.membership_changed or store.membership is None:
        membership = Membership(store.proxies.count)
        membership.handles = store.handles[:]
        for slot in range(store.proxies.count):
            handle: Handle = membership.handles[slot]
            if handle is not None:
                membership.shapes[slot], membership.data[slot] = handle._shape, handle._data
        store.membership, store.membership_changed = membership, False
    found: Membership = store.membership
    return found


def capture(stepper: Stepper) -> State:
    store = stepper.store
    _released = store.membership  # users' objects are let go only outside the world
    store.enter()
    try:
        count = store.proxies.count
        state = State(store, count, membership_of(store))
        rows.copy_rows(state.bodies, state.boxes, state.traits, store.bodies, store.proxies.boxes, store.traits, count)
        rows.copy_extras(state.extras, store.extras, count if store.has_extras else 0)
        kept, marks = memory.octets(state.marks, count), memory.octets(store.marks, 0)
        for slot in range(count):
            kept[slot] = marks[slot] & (rows.CHANGED | rows.WAITING | rows.ALTERED)
        state.has_extras = store.has_extras
        state.fast, state.fast_solids = store.fast.copy(), store.fast_solids.copy()
        state.legs, state.moves = store.legs.copy(), store.moves.copy()
        state.asleep, state.awake = stepper.asleep, stepper.awake
        state.counters = store.next_id, stepper.steps, store.clock, store.step_clock, store.move_clock, store.expiry
        return state
    finally:
        store.leave()


def restore(stepper: Stepper, state: State) -> None:
    store = stepper.store
    if state.store is not store:
        raise StateError("snapshot was taken from another world; a snapshot fits only its own")
    released: list[Any] = []  # users' objects are let go only once the world is whole again
    store.enter()
    try:
        count = state.count
        store.reserve(count)
        if state.has_extras:
            store.need_extras()
        tables = state.fast.copy(), state.fast_solids.copy(), state.legs.copy(), state.moves.copy()
        released.append((store.handles, store.membership, store.moves, stepper.asleep, stepper.awake))
        if store.membership_changed or store.membership is not state.membership:
            restore_membership(store, state, released)
        put_back(store, state)
        store.fast, store.fast_solids, store.legs, store.moves = tables
        store.next_id, stepper.steps, store.clock, store.step_clock, store.move_clock, store.expiry = state.counters
        stepper.asleep, stepper.awake = state.asleep, state.awake
        stepper.forget_versions()
    finally:
        store.leave()


def put_back(store: Store, state: State) -> int:
    """Restore the rows. The index and the kept pairs hear only of those whose pose or box differs."""
    bodies, old = structs.bodies(store.bodies, 0), structs.bodies(state.bodies, 0)
    box, old_box = boxes.boxes(store.proxies.boxes, 0), boxes.boxes(state.boxes, 0)
    marks, old_marks = memory.octets(store.marks, 0), memory.octets(state.marks, 0)
    for slot in range(state.count):
        moved = not vec.is_zero(bodies[slot].position - old[slot].position) or bodies[slot].angle != old[slot].angle
        # One pose may have either of two boxes: `Batch.place` takes a shortcut to a looser one.
        if moved or box[slot].min_x != old_box[slot].min_x or box[slot].min_y != old_box[slot].min_y:
            store.invalidate(slot)
        marks[slot] = marks[slot] & (rows.STALE | rows.MOVED | rows.ASLEEP) | old_marks[slot]
    rows.copy_rows(
        store.bodies, store.proxies.boxes, store.traits, state.bodies, state.boxes, state.traits, state.count
    )
    rows.copy_extras(store.extras, state.extras, state.count if state.has_extras else 0)
    for slot in range(state.count if store.has_extras and not state.has_extras else 0):
        rows.clear_extra(rows.extra(store.extras, slot))
    return store.relist()


def restore_membership(store: Store, state: State, released: list[Any]) -> int:
    """Bring back the state's colliders, with their shapes, data and filters. Only the first two steps can fail."""
    membership = state.membership
    handles = membership.handles[:]
    for handle in prepare(store, membership, state.count, released):
        handle._slot = -1
    if state.count < store.proxies.count:
        store.vacate(state.count)
    store.live = 0
    for slot in range(state.count):
        handle = handles[slot]
        traits, old = rows.trait(store.traits, slot), rows.trait(state.traits, slot)
        same = slot < store.proxies.count and store.handles[slot] is handle
        same = same and (handle is None or handle._shape is membership.shapes[slot])
        if not (same and traits.layer == old.layer and traits.mask == old.mask and traits.flags == old.flags):
            rows.copy_traits(traits, old)
            store.regroup(slot)
            store.invalidate(slot)
        if handle is not None:
            shape: Solid = membership.shapes[slot]
            handle._slot, handle._shape, handle._block, handle._data = slot, shape, shape._block, membership.data[slot]
            store.live += 1
    store.proxies.count, store.handles, store.membership, store.membership_changed = (
        state.count,
        handles,
        membership,
        False,
    )
    store.layout += 1
    store.has_surfaces |= state.has_extras
    store.moving_groups |= store.groups.used
    return 0


def prepare(store: Store, membership: Membership, count: int, released: list[Any]) -> list[Any]:
    """Return the colliders that may not be in the membership, ready to be removed."""
    leaving = []
    for slot in range(store.proxies.count):
        handle: Handle = store.handles[slot]
        if handle is not None and (slot >= count or membership.handles[slot] is not handle):
            handle._copy_row_out()
            leaving.append(handle)
    for slot in range(count):
        handle = membership.handles[slot]
        if handle is not None and (
            handle._shape is not membership.shapes[slot] or handle._data is not membership.data[slot]
        ):
            released.append((handle._shape, handle._data))
    return leaving
