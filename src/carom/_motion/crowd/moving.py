# cython: nonecheck=False
"""Moves a batch's members, each as a `Mover` would be moved."""

from __future__ import annotations

from array import array
from typing import Any

from ..._geometry.bodies import structs
from ..._native import buffers, memory, num, runtime, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..._values import arrays
from ..._world.storage import changes, rows
from ..._world.storage import members as storage
from ..._world.storage.members import Members
from .. import motion_rows, tracking
from ..controller import contacts, controller, shortcuts, sliding
from ..settings import Settings
from .crowd import Crowd


class CrowdMove(Crowd):
    def __init__(self, members: Members) -> None:
        Crowd.__init__(self, members)
        self.rows, self.asked, self.floors, self.feet, self.hits = Block(), Block(), Block(), Block(), Keys()
        self.drop, self.dropped, self.droppers = False, Keys(), Keys()  # each dropper's slot, and where its pieces end

    def move(self, motions: Any, chosen: Any, settings: Settings, drop: bool) -> tuple[Any, ...]:
        """Return the arrays of a `BatchMove`. `motions` is a flat view of the right length."""
        total = self.members.count_for(motions, None, chosen)
        if chosen is not None:
            storage.check_distinct(chosen, len(self.members.colliders))
        motions = changes.checked(arrays.copied(motions), "motions", 2)
        went, normals = memoryview(array("d", [0.0]) * (2 * total)), memoryview(array("d", [0.0]) * (2 * total))
        ids, flags = memoryview(array("q", [-1]) * total), memoryview(array("B", [0]) * total)
        store = self.store
        store.enter()
        try:
            listed = self.members.slots_of(None) if chosen is None else self.members.live_slots_of(chosen)
            slots, numbers = memory.ints(self.slots, total), memory.ints(self.rows, total)
            asked, given, count = memory.points(self.asked, total), buffers.doubles(motions), 0
            for k in range(total):
                if listed[k] >= 0:
                    slots[count], numbers[count], asked[count] = listed[k], k, vec.of(given[2 * k], given[2 * k + 1])
                    count += 1
            self.begin(count, settings)
            self.went, self.normals, self.ids = buffers.doubles(went), buffers.doubles(normals), buffers.longs(ids)
            self.flags, self.hits.count, self.drop = buffers.octets(flags), 0, drop
            self.dropped.count = self.droppers.count = 0
            self(0)
            hits = memoryview(array("q", [0]) * (2 * self.hits.count))
            pairs, keys = buffers.longs(hits), memory.keys(self.hits.block, 0)
            for k in range(self.hits.count):
                pairs[2 * k], pairs[2 * k + 1] = num.first(keys[k]), rows.trait(store.traits, num.second(keys[k])).id
            self.write()
        finally:
            store.leave()
        return went.obj, ids.obj, normals.obj, flags.obj, hits.obj

    def run(self, part: int) -> int:
        slots, numbers, asked = memory.ints(self.slots, 0), memory.ints(self.rows, 0), memory.points(self.asked, 0)
        floors, feet = memory.ints(self.floors, self.count), memory.points(self.feet, self.count)
        bodies, total, widest = structs.bodies(self.store.bodies, 0), 0.0, 0.0
        for k in range(self.count):
            reach = bodies[slots[k]].reach + vec.largest(asked[k])
            total, widest = total + reach, max(widest, reach)
        self.fill_grid(1.01 * min(widest, 3 * total / max(self.count, 1)))
        for k in range(self.count):
            row = numbers[k]
            if not shortcuts.move(self.near, self.solids, self.settings, self.path, slots[k], asked[k]):
                self.take_up(k)
                controller.move(self.solids, self.settings, self.path, asked[k], sliding.OWN, self.drop, -1)
                contacts.list_met(self.solids, self.path)
                contacts.list_pressed(self.solids, self.path)
                self.keep_state(k)
                self.flags[row] = self.path.state.stuck
                if self.path.state.dropping:
                    self.keep_drop()
                runtime.poll()
            self.keep_path(k)
            floors[k], went = self.path.floor, self.path.end - self.path.start
            self.went[2 * row], self.went[2 * row + 1] = went.real, went.imag
            if self.path.floor >= 0:
                feet[k] = self.path.foot
                self.flags[row] |= 2 << motion_rows.FLOOR
            for index in range(self.path.hit_count):
                self.note_hit(row, motion_rows.hit(self.path.hits, index))
        return 0

    def keep_drop(self) -> int:
        for k in range(self.path.dropped.count):
            self.dropped.add(memory.keys(self.path.dropped.block, 0)[k])
        return self.droppers.add(num.pair(self.path.slot, self.dropped.count))

    def note_hit(self, row: int, hit: motion_rows.HitRow) -> int:
        if self.ids[row] < 0:
            self.ids[row] = rows.trait(self.store.traits, hit.slot).id
            self.normals[2 * row], self.normals[2 * row + 1] = hit.normal.real + 0.0, hit.normal.imag + 0.0
        if hit.kind != motion_rows.FLOOR:
            self.flags[row] |= 2 << hit.kind
        return self.hits.add(num.pair(row, hit.slot))

    def write(self) -> int:
        self.write_positions()
        slots, state_at = memory.ints(self.slots, 0), memory.ints(self.state_at, 0)
        floors, feet = memory.ints(self.floors, 0), memory.points(self.feet, 0)
        for k in range(self.count):
            if state_at[k]:
                motion_rows.copy_state(tracking.state_for_write(self.store, slots[k]), self.state_of(k))
            else:
                shortcuts.rest(self.store, slots[k], floors[k], feet[k], self.settings.up)
        for k in range(self.droppers.count):
            slot, start = num.first(memory.keys(self.droppers.block, 0)[k]), self.droppers.at(k - 1) if k else 0
            controller.write_drop(self.store, slot, self.dropped, start, self.droppers.at(k))
        return self.end()


def toward(members: Members, points: Any, distances: Any, chosen: Any) -> array[float]:
    """Return the motion of each row toward a point. `points` and `distances` are flat views."""
    count = len(members.colliders if chosen is None else chosen)
    points = changes.checked(arrays.copied(points), "point", 2)
    distances = changes.checked(arrays.copied(distances), "distance", 1)
    if len(distances) != count or len(points) != 2 * count:
        raise ValueError("the views do not fit the batch")
    found = array("d", [0.0]) * (2 * count)
    view = memoryview(found)
    motions, lengths, targets = buffers.doubles(view), buffers.doubles(distances), buffers.doubles(points)
    members.store.enter()
    try:
        slots, bodies = members.slots_of(chosen), structs.bodies(members.store.bodies, 0)
        for k in range(count):
            if slots[k] >= 0:
                way = vec.of(targets[2 * k], targets[2 * k + 1]) - bodies[slots[k]].position
                length = vec.length(way)
                if length > max(lengths[k], 0.0):
                    way = vec.scale(vec.of(way.real / length, way.imag / length), lengths[k])
                motions[2 * k], motions[2 * k + 1] = way.real + 0.0, way.imag + 0.0
    finally:
        members.store.leave()
    return found
