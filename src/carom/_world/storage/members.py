"""The compiled core of a batch: its colliders and their slots."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import structs
from ..._native import buffers, memory, runtime, vec
from ..._native.runtime import Block
from ..._values import arrays
from ..._values.errors import RemovedError
from . import changes, lifetime, rows
from .handle import Handle
from .store import Store


class Members:
    def __init__(self, store: Store, colliders: list[Any]) -> None:
        self.store = store
        self.colliders = [lifetime.own(store, collider, "collider") for collider in colliders]
        self.slots, self.chosen, self.rotations = Block(), Block(), Block()
        self.layout = -1
        self.all_live = True

    def locate(self) -> int:
        """Bring `slots` up to date: -1 for a removed collider."""
        if self.layout != self.store.layout:
            slots = memory.ints(self.slots, len(self.colliders))
            self.all_live = True
            for k in range(len(self.colliders)):
                handle: Handle = self.colliders[k]
                slots[k] = handle._slot if handle._store is self.store else -1
                self.all_live &= slots[k] >= 0
            self.layout = self.store.layout
        return 0

    def choose(self, chosen: Any) -> int:
        """Put the slots of some rows in `chosen`."""
        count = len(self.colliders)
        slots, picked = memory.ints(self.slots, 0), memory.ints(self.chosen, len(chosen))
        for k in range(len(chosen)):
            row = chosen[k]
            if not -count <= row < count:
                raise ValueError(f"rows[{k}] is {row}, but the batch has {count} rows")
            picked[k] = slots[row + count if row < 0 else row]
            if picked[k] < 0:
                raise removed(row)
        return 0

    def place(self, positions: Any, angles: Any, chosen: Any, teleport: bool) -> None:
        """Move the colliders, or those in the rows `chosen`. The arguments are flat views of the right lengths."""
        count = self.count_for(positions, angles, chosen)
        positions = changes.checked(positions, "positions", 2)
        angles = None if angles is None else changes.checked(angles, "angles", 1)
        self.store.enter()
        try:
            slots = self.slots_of(chosen)
            self.put(slots, positions, angles, count)
            for k in range(count if teleport else 0):
                changes.restart(self.store, slots[k])
        finally:
            self.store.leave()

    def shift(self, offsets: Any, turns: Any, chosen: Any) -> None:
        """Do the same, from where they are."""
        count = self.count_for(offsets, turns, chosen)
        if chosen is not None:
            check_distinct(chosen, len(self.colliders))
        positions = arrays.copied(changes.checked(offsets, "offsets", 2))
        angles = None if turns is None else arrays.copied(changes.checked(turns, "turns", 1))
        self.store.enter()
        try:
            slots, bodies = self.slots_of(chosen), structs.bodies(self.store.bodies, 0)
            sums = buffers.doubles(positions)
            for k in range(count):
                sums[2 * k] += bodies[slots[k]].position.real
                sums[2 * k + 1] += bodies[slots[k]].position.imag
            changes.checked(positions, "the position after offsets", 2)
            if angles is not None:
                sums = buffers.doubles(angles)
                for k in range(count):
                    sums[k] += bodies[slots[k]].angle
                changes.checked(angles, "the angle after turns", 1)
            self.put(slots, positions, angles, count)
        finally:
            self.store.leave()

    def count_for(self, positions: Any, angles: Any, chosen: Any) -> int:
        count = len(self.colliders) if chosen is None else len(chosen)
        if positions.nbytes != 16 * count or (angles is not None and angles.nbytes != 8 * count):
            raise ValueError("the views do not fit the batch")
        return count

    def slots_of(self, chosen: Any) -> list[int]:
        """Return the slots of some rows, or of all. None of them may have been removed."""
        self.locate()
        if chosen is None and self.all_live:
            return memory.ints(self.slots, 0)
        self.choose(range(len(self.colliders)) if chosen is None else chosen)
        return memory.ints(self.chosen, 0)

    def put(self, slots: list[int], positions: Any, angles: Any, count: int) -> int:
        places, turning = buffers.doubles(positions), angles is not None
        turned = buffers.doubles(angles) if turning else places
        return changes.move_many(self.store, slots, places, turned, count, turning, self.rotations)

    def set_enabled(self, values: list[bool]) -> None:
        if len(values) != len(self.colliders):
            raise ValueError("the values do not fit the batch")
        self.store.enter()
        try:
            self.locate()
            slots = memory.ints(self.slots, 0)
            for k in range(len(values)):
                if slots[k] < 0 and values[k]:
                    raise removed(k)
            for k in range(len(values)):
                if slots[k] >= 0:
                    changes.switch(self.store, slots[k], rows.ENABLED, values[k])
        finally:
            self.store.leave()

    def read(self, field: str, out: Any) -> None:
        """Copy one field of every collider to a flat view of float64."""
        count = len(self.colliders)
        if out.nbytes != count * (16 if field == "positions" else 8) or out.readonly:
            raise ValueError("the view does not fit the batch")
        values = buffers.doubles(out)
        places, angles = field == "positions", field == "angles"
        for k in range(count):
            handle: Handle = self.colliders[k]
            if places:
                values[2 * k], values[2 * k + 1] = handle._body().position.real, handle._body().position.imag
            elif angles:
                values[k] = handle._body().angle
            else:
                values[k] = 1.0 if handle._is_live() and handle._traits().flags & rows.ENABLED else 0.0


def check_distinct(chosen: Any, count: int) -> int:
    seen: dict[int, int] = {}
    for k in range(len(chosen)):
        row = chosen[k] + count if chosen[k] < 0 else chosen[k]
        if 0 <= row < count and seen.setdefault(row, k) != k:
            raise ValueError(f"rows[{seen[row]}] and rows[{k}] both name row {row}; name it once, with the whole move")
    return 0


def removed(row: int) -> RemovedError:
    return RemovedError(
        f"row {row} of the batch has been removed, so it cannot change; leave it out with rows=, "
        "or pool colliders with enabled = False instead of removing them"
    )


def add_many(store: Store, positions: Any, angles: Any, shared: tuple[Any, ...], each: dict[str, list[Any]]) -> Members:
    """Add a collider at each position. `shared` is a shape and every option; `each` overrides some, row by row."""
    count = len(positions) // 2
    lifetime.check_room(store, count)
    if each:  # reading those may run users' code, which could change the arrays after they are checked
        positions, angles = arrays.copied(positions), arrays.copied(angles)
    definition = lifetime.read_definition(shared[0], shared[1:])
    positions, angles = changes.checked(positions, "positions", 2), changes.checked(angles, "angles", 1)
    if len(angles) != count:
        raise ValueError("the views do not fit each other")
    places, turned = buffers.doubles(positions), buffers.doubles(angles)
    members = Members(store, [])
    store.enter()
    try:
        lifetime.make_room(store, count)
        added = []
        for k in range(count):
            for name, values in each.items():
                definition.take(name, values[k])
            position = vec.of(places[2 * k], places[2 * k + 1])
            added.append(lifetime.write_row(store, store.proxies.count + k, definition, position, turned[k]))
            if k & 0xFFF == 0:
                runtime.poll()
        lifetime.commit_rows(store, added)
        members.colliders = added
        return members
    finally:
        store.leave()
