# cython: nonecheck=False
"""A world's colliders as flat rows, and the record of what has changed.

Slots are in order of id, so sorting by slot sorts by id. A removed collider leaves a hole until there are enough to
be worth closing. A change only marks its slot and joins a few lists; the index and the pairs catch up when asked.
"""

from __future__ import annotations

from typing import Any

from ..._broadphase.indexes.index import Index, ProxyArray
from ..._geometry.bodies import poses, structs
from ..._native import boxes, memory, num, vec
from ..._native.keys import Slots
from ..._native.runtime import Block, Flag
from ..._values import trig
from ..._values.errors import BusyError
from . import rows
from .filter_groups import FilterGroups

MOST_RESCANS = 8  # of the stale list; past that, indexing all of it is cheaper than reading it again


class Store:
    def __init__(self) -> None:
        self.proxies = ProxyArray()
        self.index = Index(self.proxies)
        self.bodies, self.traits, self.extras, self.marks = Block(), Block(), Block(), Block()
        self.groups = FilterGroups(self.proxies.partners)
        self.stale, self.moved, self.changed, self.waiting = Slots(), Slots(), Slots(), Slots()
        self.handles: list[Any] = []  # a Collider for each slot; None for a hole
        self.fast: dict[int, Any] = {}  # these three and `moves` go by id
        self.fast_solids: dict[int, Any] = {}  # fast solids that something other than a mover has moved
        self.legs: dict[int, list[complex]] = {}  # where a fast mover has turned since the last step
        self.moves: dict[int, Any] = {}  # each mover's last move
        self.capacity = self.live = self.next_id = 0
        self.deferred = self.deferred_groups = 0  # so many stale slots, the first, are known to be on these groups
        self.rescans = 0  # since the last pair search
        self.layout = 0  # counts the times that colliders have changed slots or been removed
        self.clock = 1  # counts steps and movers' moves
        self.step_clock = self.move_clock = 0  # the clock after the latest of each
        self.expiry = 0  # strokes that began before this are over
        self.undecided = False  # the index is "auto", and still brute force
        self.membership: Any = None  # what snapshots share...
        self.membership_changed = True  # ...until something other than a pose changes
        self.has_extras = self.has_movers = False
        # Once set these stay set. While they are not, queries leave the rows that hold such things unread.
        self.has_surfaces = False  # a surface is a `one_way` or a `bounce`
        self.moving_groups = 0  # a bit for each group that has held a collider with a stroke
        self.busy = Flag()
        self.world: Any = None
        self.context: Any = None
        self.stepper: Any = None

    def enter(self) -> int:
        if not self.busy.take():
            raise BusyError(
                "this world is in use by another call, from another thread or a signal handler; "
                "guard it with a lock, or give each thread its own world"
            )
        return 0

    def leave(self) -> None:
        self.busy.drop()

    def reserve(self, count: int) -> int:
        """Make room for `count` slots, so that no later change to them can run out of memory."""
        if count <= self.capacity:
            return 0
        count = max(count, self.capacity + self.capacity // 2)
        structs.bodies(self.bodies, count)
        rows.traits(self.traits, count)
        boxes.boxes(self.proxies.boxes, count)
        memory.octets(self.proxies.groups, count)
        memory.octets(self.marks, count)
        memory.ints(self.stale.block, count + 1)
        memory.ints(self.moved.block, count + 1)
        memory.ints(self.changed.block, count + 1)
        if self.has_extras:
            rows.extras(self.extras, count)
            memory.ints(self.waiting.block, count + 1)
        self.capacity = count
        return 0

    def need_extras(self) -> int:
        if not self.has_extras:
            extras = rows.extras(self.extras, self.capacity)
            memory.ints(self.waiting.block, self.capacity + 1)
            for slot in range(self.proxies.count):
                rows.clear_extra(rows.extra(self.extras, slot))
                extras[slot].tested_position = structs.bodies(self.bodies, 0)[slot].position
                extras[slot].tested_angle = structs.bodies(self.bodies, 0)[slot].angle
            self.has_extras = True
        return 0

    def slot_of(self, identity: int) -> int:
        """Return the slot of a live collider, or -1."""
        traits = rows.traits(self.traits, 0)
        low, high = 0, self.proxies.count
        while low < high:
            middle = (low + high) >> 1
            if traits[middle].id < identity:
                low = middle + 1
            else:
                high = middle
        if low < self.proxies.count and traits[low].id == identity and traits[low].flags & rows.ALIVE:
            return low
        return -1

    def invalidate(self, slot: int) -> int:
        """Tell the index and the kept pairs that what they know of a slot is void."""
        marks = memory.octets(self.marks, 0)
        if not marks[slot] & rows.STALE:
            self.stale.add(slot)
        if not marks[slot] & rows.MOVED:
            self.moved.add(slot)
        marks[slot] |= rows.STALE | rows.MOVED
        return 0

    def touch(self, slot: int) -> int:
        """Call before changing a collider: it notes where its path in this step began."""
        self.invalidate(slot)
        marks = memory.octets(self.marks, 0)
        if not marks[slot] & rows.CHANGED:
            marks[slot] |= rows.CHANGED
            self.changed.add(slot)
            traits, body = rows.trait(self.traits, slot), structs.body(self.bodies, slot)
            traits.start_position, traits.start_angle = body.position, body.angle
        return 0

    def alter(self, slot: int) -> int:
        """Call before changing more than a collider's pose."""
        self.touch(slot)
        memory.octets(self.marks, 0)[slot] |= rows.ALTERED
        self.membership_changed = True
        return 0

    def note_last_move(self, slot: int, driven: bool) -> int:
        """Call before moving a collider in a world with movers, so that they can feel it."""
        extra, body = rows.extra(self.extras, slot), structs.body(self.bodies, slot)
        if extra.last_move_clock == self.clock and extra.driven == driven:
            return 0
        traits = rows.trait(self.traits, slot)
        self.moving_groups |= num.bit(memory.octets(self.proxies.groups, 0)[slot])
        if traits.flags & (rows.FAST | rows.SENSOR) == rows.FAST:
            if driven:
                self.fast_solids.pop(traits.id, None)
            else:
                self.fast_solids[traits.id] = self.handles[slot]
        extra.last_move_position, extra.last_move_angle, extra.last_move_clock, extra.driven = (
            body.position,
            body.angle,
            self.clock,
            driven,
        )
        return 0

    def move(self, slot: int, position: complex, angle: float, driven: bool) -> int:
        body = structs.body(self.bodies, slot)
        if position.real == body.position.real and position.imag == body.position.imag and angle == body.angle:
            return 0
        if self.has_movers:
            self.note_last_move(slot, driven)
        self.touch(slot)
        if angle != body.angle:
            body.angle, body.rotation = angle, trig.rotation_of(angle)
        body.position = position
        return self.refit(slot)

    def refit(self, slot: int) -> int:
        boxes.boxes(self.proxies.boxes, 0)[slot] = poses.box_of(structs.body(self.bodies, slot))
        return 0

    def restart(self, slot: int) -> int:
        """Start a collider's path afresh from where it stands."""
        self.alter(slot)
        traits, body = rows.trait(self.traits, slot), structs.body(self.bodies, slot)
        traits.start_position, traits.start_angle = body.position, body.angle
        if self.legs:
            self.legs.pop(traits.id, None)
        if self.has_extras:
            extra = rows.extra(self.extras, slot)
            extra.last_move_clock, extra.teleport_clock = 0, self.clock
        return 0

    def switch(self, slot: int, flag: int, on: bool) -> int:
        """Set or clear one of a collider's flags."""
        traits = rows.trait(self.traits, slot)
        if (traits.flags & flag != 0) == on:
            return 0
        if flag == rows.FAST and on:
            self.fast[traits.id] = self.handles[slot]
        elif flag == rows.FAST:
            del self.fast[traits.id]
            self.fast_solids.pop(traits.id, None)
        if flag == rows.ENABLED:
            self.restart(slot)
        else:
            self.alter(slot)
        traits.flags ^= flag
        return self.regroup(slot)

    def travel(self, slot: int, point: complex) -> complex:
        """Return how far a point of a collider has come in this step."""
        if not memory.octets(self.marks, 0)[slot] & rows.CHANGED:
            return vec.of(0.0, 0.0)
        traits = rows.trait(self.traits, slot)
        return travel_of(structs.body(self.bodies, slot), traits.start_position, traits.start_angle, point)

    def regroup(self, slot: int) -> int:
        """Put a slot on the group that its traits call for; group 0 unless it is enabled."""
        places, traits = memory.octets(self.proxies.groups, 0), rows.trait(self.traits, slot)
        self.deferred = 0
        if places[slot]:
            self.groups.release(places[slot])
            places[slot] = 0
        if traits.flags & (rows.ALIVE | rows.ENABLED) == rows.ALIVE | rows.ENABLED:
            places[slot] = self.groups.take(traits)
            if self.has_movers and rows.extra(self.extras, slot).last_move_clock:
                self.moving_groups |= num.bit(places[slot])
        return 0

    def catch_up(self, wanted: int) -> int:
        """Bring the index up to date for a query of some groups. A crowd that no query asks about is left out."""
        if self.deferred == 0 or self.deferred_groups & wanted:
            self.rescans = min(self.rescans, MOST_RESCANS) + 1
        return self.sync(0, ~wanted & 0xFFFFFFFE if self.rescans <= MOST_RESCANS else 0)

    def sync(self, skipped_mark: int, skipped_groups: int) -> int:
        """Bring the index up to date, except for slots with that mark or on those groups."""
        start = 0 if self.deferred_groups & ~skipped_groups else self.deferred
        if start == self.stale.count:
            return 0
        stale, marks = memory.ints(self.stale.block, 0), memory.octets(self.marks, 0)
        groups = memory.octets(self.proxies.groups, 0)
        kept, updated, left = start, 0, self.deferred_groups if start else num.low32(0)
        self.deferred = 0
        try:
            for k in range(start, self.stale.count):
                slot = num.second(stale[k])
                if marks[slot] & skipped_mark or skipped_groups & num.bit(groups[slot]):
                    left |= num.bit(groups[slot])
                    continue
                self.index.update(slot)
                marks[slot] ^= rows.STALE
                updated += 1
                if updated & 0x3FFF == 0:
                    self.index.rebalance()
        finally:
            for k in range(start, self.stale.count if updated else 0):
                if marks[stale[k]] & rows.STALE:
                    stale[kept] = stale[k]
                    kept += 1
            if updated:
                self.stale.count = kept
        self.deferred, self.deferred_groups = self.stale.count, left
        return self.index.rebalance() if updated else 0

    def use_index(self, index: Index) -> int:
        marks = memory.octets(self.marks, 0)
        self.index = index
        for slot in range(self.proxies.count):
            if not marks[slot] & rows.STALE:
                marks[slot] |= rows.STALE
                self.stale.add(slot)
        return 0

    def relist(self) -> int:
        """Rebuild the lists that follow colliders, after colliders have changed slots."""
        marks = memory.octets(self.marks, 0)
        self.changed.count = self.waiting.count = 0
        for slot in range(self.proxies.count):
            if marks[slot] & rows.CHANGED:
                self.changed.add(slot)
            if marks[slot] & rows.WAITING:
                self.waiting.add(slot)
        return 0

    def vacate(self, start: int) -> int:
        """Give up the slots from `start` on."""
        marks = memory.octets(self.marks, 0)
        for slot in range(start, self.proxies.count):
            rows.trait(self.traits, slot).flags = 0
            self.regroup(slot)
            self.invalidate(slot)
            marks[slot] &= rows.STALE | rows.MOVED | rows.ASLEEP
        self.proxies.count = start
        return 0


def travel_of(body: structs.Body, start_position: complex, start_angle: float, point: complex) -> complex:
    """Return the velocity, in units a step, of a point of a body that has come from an earlier pose."""
    return vec.along(
        body.position - start_position, vec.left(point - body.position), trig.short_way(body.angle - start_angle)
    )
