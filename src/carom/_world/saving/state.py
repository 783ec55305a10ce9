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


class Cast:
    """Who is in a world, and as what: all that only more than a move can change. Snapshots share one while they can."""

    def __init__(self, count: int) -> None:
        self.handles: list[Any] = []
        self.shapes: list[Any] = [None] * count
        self.data: list[Any] = [None] * count


class State:
    """Rows as the store has them, with the objects that they lean on. Nothing here changes once it is filled in."""

    def __init__(self, store: Store, count: int, cast: Cast) -> None:
        self.store, self.count, self.cast = store, count, cast
        self.bodies, self.boxes, self.traits, self.extras, self.marks = Block(), Block(), Block(), Block(), Block()
        self.has_extras = False
        self.fast: dict[int, Any] = {}
        self.strikers: dict[int, Any] = {}
        self.legs: dict[int, list[complex]] = {}
        self.moves: dict[int, Any] = {}
        self.settled = self.lively = Touching()
        self.counters = (0, 0, 0, 0, 0, 0)  # the next id, the steps, and the store's four clocks


def cast_of(store: Store) -> Cast:
    if store.recast or store.cast is None:
        cast = Cast(store.field.count)
        cast.handles = store.handles[:]
        for slot in range(store.field.count):
            handle: Handle = cast.handles[slot]
            if handle is not None:
                cast.shapes[slot], cast.data[slot] = handle._shape, handle._data
        store.cast, store.recast = cast, False
    found: Cast = store.cast
    return found


def capture(stepper: Stepper) -> State:
    store = stepper.store
    _released = store.cast  # users' objects are let go only outside the world
    store.enter()
    try:
        count = store.field.count
        state = State(store, count, cast_of(store))
        rows.copy_rows(state.bodies, state.boxes, state.traits, store.bodies, store.field.boxes, store.traits, count)
        rows.copy_extras(state.extras, store.extras, count if store.has_extras else 0)
        kept, marks = memory.octets(state.marks, count), memory.octets(store.marks, 0)
        for slot in range(count):
            kept[slot] = marks[slot] & (rows.PATH | rows.WAITING | rows.URGENT)
        state.has_extras = store.has_extras
        state.fast, state.strikers = store.fast.copy(), store.strikers.copy()
        state.legs, state.moves = store.legs.copy(), store.moves.copy()
        state.settled, state.lively = stepper.settled, stepper.lively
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
        tables = state.fast.copy(), state.strikers.copy(), state.legs.copy(), state.moves.copy()
        released.append((store.handles, store.cast, store.moves, stepper.settled, stepper.lively))
        if store.recast or store.cast is not state.cast:
            recast(store, state, released)
        put_back(store, state)
        store.fast, store.strikers, store.legs, store.moves = tables
        store.next_id, stepper.steps, store.clock, store.step_clock, store.move_clock, store.expiry = state.counters
        stepper.settled, stepper.lively = state.settled, state.lively
        stepper.forget_versions()
    finally:
        store.leave()


def put_back(store: Store, state: State) -> int:
    """Restore the rows. The index and the kept pairs hear only of those whose pose or box differs."""
    bodies, old = structs.bodies(store.bodies, 0), structs.bodies(state.bodies, 0)
    box, old_box = boxes.boxes(store.field.boxes, 0), boxes.boxes(state.boxes, 0)
    marks, old_marks = memory.octets(store.marks, 0), memory.octets(state.marks, 0)
    for slot in range(state.count):
        moved = not vec.is_zero(bodies[slot].at - old[slot].at) or bodies[slot].angle != old[slot].angle
        # One pose may have either of two boxes: `Batch.place` takes a shortcut to a looser one.
        if moved or box[slot].min_x != old_box[slot].min_x or box[slot].min_y != old_box[slot].min_y:
            store.unsettle(slot)
        marks[slot] = marks[slot] & (rows.STALE | rows.MOVED | rows.ANCHORED) | old_marks[slot]
    rows.copy_rows(store.bodies, store.field.boxes, store.traits, state.bodies, state.boxes, state.traits, state.count)
    rows.copy_extras(store.extras, state.extras, state.count if state.has_extras else 0)
    for slot in range(state.count if store.has_extras and not state.has_extras else 0):
        rows.clear_extra(rows.extra(store.extras, slot))
    return store.relist()


def recast(store: Store, state: State, released: list[Any]) -> int:
    """Bring back the state's colliders, with their shapes, data and filters. Only the first two steps can fail."""
    cast = state.cast
    handles = cast.handles[:]
    for handle in prepare(store, cast, state.count, released):
        handle._slot = -1
    if state.count < store.field.count:
        store.vacate(state.count)
    store.live = 0
    for slot in range(state.count):
        handle = handles[slot]
        traits, old = rows.trait(store.traits, slot), rows.trait(state.traits, slot)
        same = slot < store.field.count and store.handles[slot] is handle
        same = same and (handle is None or handle._shape is cast.shapes[slot])
        if not (same and traits.layer == old.layer and traits.mask == old.mask and traits.flags == old.flags):
            rows.copy_traits(traits, old)
            store.reshelve(slot)
            store.unsettle(slot)
        if handle is not None:
            shape: Solid = cast.shapes[slot]
            handle._slot, handle._shape, handle._block, handle._data = slot, shape, shape._block, cast.data[slot]
            store.live += 1
    store.field.count, store.handles, store.cast, store.recast = state.count, handles, cast, False
    store.layout += 1
    store.has_surfaces |= state.has_extras
    store.stroked |= store.shelves.used
    return 0


def prepare(store: Store, cast: Cast, count: int, released: list[Any]) -> list[Any]:
    """Return the colliders that may not be in the cast, ready to be removed."""
    leaving = []
    for slot in range(store.field.count):
        handle: Handle = store.handles[slot]
        if handle is not None and (slot >= count or cast.handles[slot] is not handle):
            handle._prepare_remains()
            leaving.append(handle)
    for slot in range(count):
        handle = cast.handles[slot]
        if handle is not None and (handle._shape is not cast.shapes[slot] or handle._data is not cast.data[slot]):
            released.append((handle._shape, handle._data))
    return leaving
