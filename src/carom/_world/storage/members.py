"""The compiled core of a batch: its colliders and their slots."""

from __future__ import annotations

from array import array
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

    def slots_of(self, chosen: Any) -> list[int]:
        """Return the slot of each row in `chosen`, or of every row for `None`: -1 for a removed collider.

        Call it inside the world. The list is lent until the next call, and is not to be written.
        """
        self.locate()
        if chosen is None:
            return memory.ints(self.slots, 0)
        count = len(self.colliders)
        slots, picked = memory.ints(self.slots, 0), memory.ints(self.chosen, len(chosen))
        for k in range(len(chosen)):
            row = chosen[k]
            if row < 0:
                raise ValueError(
                    f"rows[{k}] is {row}, but rows count from 0; batch.rows() gives -1 for an id from outside the "
                    "batch, so leave those out, as in rows[rows >= 0]"
                )
            if row >= count:
                raise ValueError(f"rows[{k}] is {row}, but the batch has {count} rows")
            picked[k] = slots[row]
        return picked

    def live_slots_of(self, chosen: Any) -> list[int]:
        """Do the same, but refuse a removed collider."""
        slots = self.slots_of(chosen)
        for k in range(0 if self.all_live else len(self.colliders) if chosen is None else len(chosen)):
            if slots[k] < 0:
                raise removed(k if chosen is None else chosen[k])
        return slots

    def place(self, positions: Any, angles: Any, chosen: Any, teleport: bool) -> None:
        """Move the colliders, or those in the rows `chosen`. The arguments are flat views of the right lengths."""
        count = self.count_for(positions, angles, chosen)
        positions = changes.checked(positions, "positions", 2)
        angles = None if angles is None else changes.checked(angles, "angles", 1)
        self.store.enter()
        try:
            slots = self.live_slots_of(chosen)
            self.put(slots, positions, angles, count)
            if teleport:
                changes.teleport_many(self.store, slots, count)
        finally:
            self.store.leave()

    def shift(self, offsets: Any, turns: Any, chosen: Any) -> None:
        """Do the same, from where they are. Without `chosen`, it passes over removed colliders."""
        count = self.count_for(offsets, turns, chosen)
        if chosen is not None:
            check_distinct(chosen, len(self.colliders))
        positions = arrays.copied(changes.checked(offsets, "offsets", 2))
        angles = None if turns is None else arrays.copied(changes.checked(turns, "turns", 1))
        self.store.enter()
        try:
            slots = self.slots_of(None) if chosen is None else self.live_slots_of(chosen)
            bodies, sums = structs.bodies(self.store.bodies, 0), buffers.doubles(positions)
            for k in range(count):
                if slots[k] >= 0:
                    sums[2 * k] += bodies[slots[k]].position.real
                    sums[2 * k + 1] += bodies[slots[k]].position.imag
            changes.checked(positions, "the position after offsets", 2)
            if angles is not None:
                sums = buffers.doubles(angles)
                for k in range(count):
                    if slots[k] >= 0:
                        sums[k] += bodies[slots[k]].angle
                changes.checked(angles, "the angle after turns", 1)
            if chosen is None and not self.all_live:
                count = self.drop_removed(positions, angles)
                slots = memory.ints(self.chosen, 0)
            self.put(slots, positions, angles, count)
        finally:
            self.store.leave()

    def drop_removed(self, positions: Any, angles: Any) -> int:
        """Slide the live rows of whole-batch views together, put their slots in `chosen`, and count them."""
        slots, live = memory.ints(self.slots, 0), memory.ints(self.chosen, len(self.colliders))
        places, turning, count = buffers.doubles(positions), angles is not None, 0
        turned = buffers.doubles(angles) if turning else places
        for k in range(len(self.colliders)):
            if slots[k] >= 0:
                live[count], places[2 * count], places[2 * count + 1] = slots[k], places[2 * k], places[2 * k + 1]
                if turning:
                    turned[count] = turned[k]
                count += 1
        return count

    def count_for(self, positions: Any, angles: Any, chosen: Any) -> int:
        count = len(self.colliders) if chosen is None else len(chosen)
        if positions.nbytes != 16 * count or (angles is not None and angles.nbytes != 8 * count):
            raise ValueError("the views do not fit the batch")
        return count

    def put(self, slots: list[int], positions: Any, angles: Any, count: int) -> int:
        places, turning = buffers.doubles(positions), angles is not None
        turned = buffers.doubles(angles) if turning else places
        return changes.move_many(self.store, slots, places, turned, count, turning, self.rotations, False)

    def write(self, field: str, values: list[Any]) -> None:
        """Give each collider that remains a checked value of `enabled`, `layer` or `mask`."""
        if len(values) != len(self.colliders):
            raise ValueError("the values do not fit the batch")
        enabling, layers = field == "enabled", field == "layer"
        self.store.enter()
        try:
            slots, traits = self.slots_of(None), rows.traits(self.store.traits, 0)
            for k in range(len(values)):
                if slots[k] < 0:
                    continue
                if enabling:
                    changes.switch(self.store, slots[k], rows.ENABLED, values[k])
                elif layers:
                    changes.refilter(self.store, slots[k], values[k], traits[slots[k]].mask)
                else:
                    changes.refilter(self.store, slots[k], traits[slots[k]].layer, values[k])
        finally:
            self.store.leave()

    def read_poses(self, places: bool) -> array[float]:
        """Return every collider's position, flat, or else its angle."""
        colliders = self.colliders
        found = array("d", [0.0]) * (len(colliders) * (2 if places else 1))
        view = memoryview(found)
        values = buffers.doubles(view)
        for k in range(len(colliders)):
            handle: Handle = colliders[k]
            if places:
                values[2 * k], values[2 * k + 1] = handle._body().position.real, handle._body().position.imag
            else:
                values[k] = handle._body().angle
        return found

    def read_switches(self, alive: bool) -> array[int]:
        """Return 1 for each collider that is alive, or else for each that is also enabled."""
        found = bytearray(len(self.colliders))
        for k in range(len(self.colliders)):
            handle: Handle = self.colliders[k]
            found[k] = 1 if handle._is_live() and (alive or rows.is_enabled(handle._traits())) else 0
        return array("B", found)

    def read_filters(self, layers: bool) -> array[int]:
        """Return every collider's layer, or else its mask."""
        found = []
        handle: Handle
        for handle in self.colliders:
            found.append(handle._traits().layer if layers else handle._traits().mask)
        return array("Q", found)


def check_distinct(chosen: Any, count: int) -> int:
    seen: dict[int, int] = {}
    for k in range(len(chosen)):
        row = chosen[k]
        if 0 <= row < count and seen.setdefault(row, k) != k:
            raise ValueError(f"rows[{seen[row]}] and rows[{k}] both name row {row}; name it once, with the whole move")
    return 0


def removed(row: int) -> RemovedError:
    return RemovedError(
        f"row {row} of the batch has been removed, so it cannot change; leave it out with rows=, "
        "such as rows=batch.alive, or pool colliders with enabled = False instead of removing them"
    )


def add_many(
    store: Store, positions: Any, angles: Any, shape: object, shared: lifetime.Options, each: dict[str, list[Any]]
) -> Members:
    """Add a collider at each position. `each` overrides the shape or some options, row by row."""
    count = len(positions) // 2
    lifetime.check_room(store, count)
    if each:  # reading those may run users' code, which could change the arrays after they are checked
        positions, angles = arrays.copied(positions), arrays.copied(angles)
    definition = lifetime.read_definition(shape, shared)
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
