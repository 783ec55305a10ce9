"""Everything that a world's future depends on, copied out and put back: the core of snapshots and pickles."""

from __future__ import annotations

from typing import Any

from .._native import forms, memory, rows
from .._native.runtime import Block
from .._shapes.solid import Solid
from .._values.errors import StateError
from .handle import Handle
from .stepper import Stepper
from .store import Store
from .touching import Touching


class State:
    """Rows as the store has them, with the objects that they lean on. Nothing here changes once it is filled in."""

    def __init__(self, store: Store, count: int) -> None:
        self.store, self.count = store, count
        self.bodies, self.traits, self.extras, self.marks = Block(), Block(), Block(), Block()
        self.has_extras = False
        self.handles: list[Any] = []
        self.shapes: list[Any] = [None] * count
        self.data: list[Any] = [None] * count
        self.fast: dict[int, Any] = {}
        self.strikers: dict[int, Any] = {}
        self.legs: dict[int, list[complex]] = {}
        self.moves: dict[int, Any] = {}
        self.settled = self.lively = Touching()
        self.counters = (0, 0, 0, 0, 0, 0)  # the next id, the steps, and the store's four clocks


def capture(stepper: Stepper) -> State:
    store = stepper.store
    store.enter()
    try:
        count = store.field.count
        state = State(store, count)
        bodies, marks = forms.bodies(state.bodies, count), memory.octets(state.marks, count)
        rows.traits(state.traits, count)
        rows.extras(state.extras, count if store.has_extras else 0)
        state.has_extras, state.handles = store.has_extras, store.handles[:]
        for slot in range(count):
            forms.copy_body(forms.body_of(bodies, slot), forms.body(store.bodies, slot))
            rows.copy_traits(rows.trait(state.traits, slot), rows.trait(store.traits, slot))
            marks[slot] = memory.octets(store.marks, 0)[slot] & (rows.PATH | rows.WAITING | rows.URGENT)
            if store.has_extras:
                rows.copy_extra(rows.extra(state.extras, slot), rows.extra(store.extras, slot))
            handle: Handle = state.handles[slot]
            if handle is not None:
                state.shapes[slot], state.data[slot] = handle._shape, handle._data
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
    _released: list[Any] = []  # users' objects are let go only once the world is whole again
    store.enter()
    try:
        store.reserve(state.count)
        if state.has_extras:
            store.need_extras()
        handles = state.handles[:]
        tables = state.fast.copy(), state.strikers.copy(), state.legs.copy(), state.moves.copy()
        leaving = prepare(store, state, _released)
        _released.append((store.handles, store.moves, stepper.settled, stepper.lively))

        for handle in leaving:
            handle._slot = -1
        if state.count < store.field.count:
            store.vacate(state.count)
        store.live = 0
        for slot in range(state.count):
            put_back(store, state, slot)
        store.field.count, store.handles = state.count, handles
        store.fast, store.strikers, store.legs, store.moves = tables
        store.relist()
        store.next_id, stepper.steps, store.clock, store.step_clock, store.move_clock, store.expiry = state.counters
        stepper.settled, stepper.lively = state.settled, state.lively
        stepper.settled_version = stepper.lively_version = -1
    finally:
        store.leave()


def prepare(store: Store, state: State, released: list[Any]) -> list[Any]:
    """Do all that can fail, and return the colliders that may not be in the state."""
    leaving = []
    for slot in range(store.field.count):
        handle: Handle = store.handles[slot]
        if handle is None:
            continue
        if slot >= state.count or state.handles[slot] is not handle:
            handle._prepare_remains()
            leaving.append(handle)
    for slot in range(state.count):
        handle = state.handles[slot]
        if handle is not None and (handle._shape is not state.shapes[slot] or handle._data is not state.data[slot]):
            released.append((handle._shape, handle._data))
    return leaving


def put_back(store: Store, state: State, slot: int) -> int:
    """Restore one slot. The index and the kept pairs hear of it only if it differs."""
    body, traits = forms.body(store.bodies, slot), rows.trait(store.traits, slot)
    old_body, old_traits = forms.body(state.bodies, slot), rows.trait(state.traits, slot)
    handle: Handle = state.handles[slot]
    same_owner = slot < store.field.count and store.handles[slot] is handle
    same_filter = (
        traits.layer == old_traits.layer and traits.mask == old_traits.mask and traits.flags == old_traits.flags
    )
    same_body = same_owner and (handle is None or same_place(body, old_body, handle._shape is state.shapes[slot]))
    forms.copy_body(body, old_body)
    rows.copy_traits(traits, old_traits)
    if state.has_extras:
        rows.copy_extra(rows.extra(store.extras, slot), rows.extra(state.extras, slot))
    elif store.has_extras:
        rows.clear_extra(rows.extra(store.extras, slot))
    if handle is not None:
        shape: Solid = state.shapes[slot]
        handle._slot, handle._shape, handle._block, handle._data = slot, shape, shape._block, state.data[slot]
        store.live += 1
    if not (same_owner and same_filter):
        store.reshelve(slot)
    if not (same_body and same_filter):
        store.unsettle(slot)
        if handle is not None:
            store.refit(slot)
    marks = memory.octets(store.marks, 0)
    marks[slot] = marks[slot] & (rows.STALE | rows.MOVED | rows.ANCHORED) | memory.octets(state.marks, 0)[slot]
    return 0


def same_place(a: forms.Body, b: forms.Body, same_shape: bool) -> bool:
    return same_shape and a.at.real == b.at.real and a.at.imag == b.at.imag and a.angle == b.angle
