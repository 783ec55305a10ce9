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
from ..._world.storage.store import Store
from .. import motion_rows, tracking, workspace
from ..controller import contacts, controller, shortcuts, sliding
from ..settings import Settings
from .crowd import Crowd


class CrowdMove(Crowd):
    def __init__(self, store: Store) -> None:
        Crowd.__init__(self, store)
        self.only_enabled = self.turning = False
        self.rows, self.asked, self.floors, self.feet, self.hits = Block(), Block(), Block(), Block(), Keys()
        self.drop, self.dropped, self.droppers = False, Keys(), Keys()  # each dropper's slot, and where its pieces end

    def move(
        self, members: Members, motions: Any, turns: Any, chosen: Any, settings: Settings, drop: bool
    ) -> tuple[Any, ...]:
        """Return the arrays of a `BatchMove`. The flat views are checked copies, which it may write to."""
        total = members.count_for(motions, turns, chosen)
        if chosen is not None:
            storage.check_distinct(chosen, len(members.colliders))
        went, normals = memoryview(array("d", [0.0]) * (2 * total)), memoryview(array("d", [0.0]) * (2 * total))
        ids, flags = memoryview(array("q", [-1]) * total), memoryview(array("B", [0]) * total)
        store = self.store
        store.enter()
        try:
            listed = members.slots_of(None) if chosen is None else members.live_slots_of(chosen)
            slots, numbers = memory.ints(self.slots, total), memory.ints(self.rows, total)
            asked, given, count = memory.points(self.asked, total), buffers.doubles(motions), 0
            angles, traits = memory.doubles(self.angles, total), rows.traits(store.traits, 0)
            self.given, self.turning = given, turns is not None
            self.turns = buffers.doubles(turns) if self.turning else given
            for k in range(total):
                if listed[k] >= 0 and (traits[listed[k]].flags & rows.ENABLED or not self.only_enabled):
                    angles[count] = workspace.check_turn(self.turns[k], "a turn") if self.turning else 0.0
                    slots[count], numbers[count], asked[count] = listed[k], k, vec.of(given[2 * k], given[2 * k + 1])
                    count += 1
            self.begin(count, settings, members.slots_of(None), len(members.colliders), 0)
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
        angles = memory.doubles(self.angles, 0)  # each turn, and then each angle after it
        self.fill_grid_for(1.0)
        for k in range(self.count):
            row = numbers[k]
            if not shortcuts.move(self.near, self.solids, self.settings, self.path, slots[k], asked[k], angles[k]):
                self.take_up(k)
                self.path.turn = angles[k]
                controller.move(self.solids, self.settings, self.path, asked[k], sliding.OWN, self.drop, -1)
                contacts.list_met(self.solids, self.path)
                contacts.list_pressed(self.solids, self.path)
                self.keep_state(k)
                self.flags[row] = self.path.state.stuck
                if self.path.state.dropping:
                    self.keep_drop()
                runtime.poll()
            self.keep_path(k)
            angles[k] = self.path.angle + self.path.turned
            floors[k], went = self.path.floor, self.path.end - self.path.start
            self.went[2 * row], self.went[2 * row + 1] = went.real, went.imag
            if self.path.floor >= 0:
                feet[k] = self.path.foot
                self.flags[row] |= 2 << motion_rows.FLOOR
            for index in range(self.path.hit_count):
                hit = motion_rows.hit(self.path.hits, index)
                self.note_hit(row, hit.slot, hit.kind, hit.normal)
        return 0

    def fill_grid_for(self, scale: float) -> int:
        slots, asked, bodies = (
            memory.ints(self.slots, 0),
            memory.points(self.asked, 0),
            structs.bodies(self.store.bodies, 0),
        )
        total, widest = 0.0, 0.0
        for k in range(self.count):
            reach = bodies[slots[k]].reach + scale * vec.largest(asked[k])
            total, widest = total + reach, max(widest, reach)
        return self.fill_grid(1.01 * min(widest, 3 * total / max(self.count, 1)))

    def keep_drop(self) -> int:
        for k in range(self.path.dropped.count):
            self.dropped.add(memory.keys(self.path.dropped.block, 0)[k])
        return self.droppers.add(num.pair(self.path.slot, self.dropped.count))

    def note_hit(self, row: int, slot: int, kind: int, normal: complex) -> int:
        if self.ids[row] < 0:
            self.ids[row] = rows.trait(self.store.traits, slot).id
            self.normals[2 * row], self.normals[2 * row + 1] = normal.real + 0.0, normal.imag + 0.0
        if kind in (motion_rows.WALL, motion_rows.CEILING):
            self.flags[row] |= 2 << kind
        return self.hits.add(num.pair(row, slot))

    def write(self) -> int:
        self.write_poses(self.turning)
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
    points = own_copy(points, "point", 2)
    distances = own_copy(distances, "distance", 1)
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


def own_copy(view: Any, name: str, width: int) -> Any:
    """Return checked numbers that nobody else can change."""
    return changes.checked(arrays.copied(view), name, width)
