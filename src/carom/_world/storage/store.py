# cython: nonecheck=False
"""A world's colliders as flat rows, and the index over them.

Slots are in order of id, so sorting by slot sorts by id. A removed collider leaves a hole until there are enough to
be worth closing. A change only marks its slot and joins a few lists; the index and the pairs catch up when asked.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._broadphase.broad_phase import BroadPhase
from ..._broadphase.proxies.proxy_array import ProxyArray
from ..._geometry.bodies import structs
from ..._motion import motion_rows
from ..._motion.log import MotionLog
from ..._native import boxes, memory, num, runtime
from ..._native.keys import Slots
from ..._native.runtime import Block, Flag
from ..._values.errors import BusyError
from . import pages, rows
from .pages import Pages
from .pair_set import PairSet
from .static_log import StaticLog

MOST_RESCANS = 8  # of the stale list; past that, indexing all of it is cheaper than reading it again


class Store:
    def __init__(self, world: Any, collider_type: Any) -> None:
        self.world, self.collider_type, self.busy = world, collider_type, Flag()
        self.proxies = ProxyArray()
        self.broad_phase = BroadPhase(self.proxies)
        self.bodies, self.traits, self.extras, self.marks = Block(), Block(), Block(), Block()
        self.handles: list[Any] = []  # a Collider for each slot; None for a hole
        self.fast: dict[int, Any] = {}  # the fast ones, by id
        self.capacity = self.live = self.next_id = 0
        self.layout = 0  # counts the times that colliders have changed slots or been removed
        self.stale, self.moved, self.changed = Slots(), Slots(), Slots()  # the slots that have those marks
        self.deferred = self.deferred_groups = 0  # so many stale slots, the first, are known to be in these groups
        self.rescans = 0  # since the last pair search
        self.edits = 0  # counts the writes to rows
        self.motion, self.motions, self.spare = MotionLog(), Block(), Block()
        self.ignored = PairSet(0)
        self.static_log = StaticLog()
        self.pages = Pages(self.marks)
        self.links, self.plan = Block(), Block()  # `plan` holds the placements of the change in hand...
        self.planned = 0  # ...and ends here
        # The children whose local poses are newer than their families' bodies, and what will bring those up to date.
        self.unplaced, self.span = Slots(), 0.0  # no coordinate or angle of a linked collider has exceeded `span`
        self.place_children: Callable[[Store], object] | None = None
        self.variants: dict[tuple[int, float], Any] = {}  # the latest flipped and scaled shapes
        # By id, for a fast child whose path began afresh after its ancestors had moved: their poses then.
        self.ancestor_starts: dict[int, list[tuple[complex, float]]] = {}
        # Once set these stay set. While they are not, queries leave the rows that hold such things unread.
        self.has_extras = self.has_movers = self.has_links = False
        self.has_surfaces = False  # a surface is a `one_way`, a `bounce` or a `surface_motion`
        self.has_exclusions = False  # whether `excludes` can be true
        self.moving_groups = 0  # a bit for each group in which a solid may have moved since there were movers

    def enter(self) -> int:
        """Mark the world as busy until `leave`, with every row up to date."""
        self.enter_as_it_is()
        if self.unplaced.count and self.place_children is not None:
            try:
                self.place_children(self)
            except BaseException:
                self.leave()
                raise
        return 0

    def enter_as_it_is(self) -> int:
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
        memory.octets(self.marks, count + pages.PAGE_ROWS)
        memory.ints(self.stale.block, count + 1)
        memory.ints(self.moved.block, count + 1)
        memory.ints(self.changed.block, count + 1)
        if self.has_extras:
            rows.extras(self.extras, count)
        if self.has_links:
            rows.links(self.links, count)
        if self.has_movers:
            motion_rows.row(self.motions, count)
        self.capacity = count
        return 0

    def row_for_write(self, slot: int) -> rows.Traits:
        """Return a slot's traits. Call this before writing any part of its row, so that snapshots hear of it."""
        if memory.octets(self.marks, 0)[slot] & rows.SAVED:
            self.pages.unsave(slot)
        self.edits += 1
        return rows.trait(self.traits, slot)

    def need_extras(self) -> int:
        if not self.has_extras:
            rows.extras(self.extras, self.capacity)
            for slot in range(self.proxies.count):
                self.reset_extra(slot)
            self.has_extras = True
        return 0

    def reset_extra(self, slot: int) -> int:
        extra, body = rows.extra(self.extras, slot), structs.body(self.bodies, slot)
        rows.clear_extra(extra)
        extra.tested_position, extra.tested_angle = body.position, body.angle
        return 0

    def need_links(self) -> int:
        rows.links(self.links, self.capacity)
        self.has_links = True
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

    def slot_near(self, identity: int, guess: int) -> int:
        """Do the same, at once if the guess is right."""
        if guess < self.proxies.count and rows.trait(self.traits, guess).id == identity:
            return guess if rows.trait(self.traits, guess).flags & rows.ALIVE else -1
        return self.slot_of(identity)

    def can_pair(self, a: int, b: int) -> bool:
        mine, theirs = rows.trait(self.traits, a), rows.trait(self.traits, b)
        if not mine.flags & theirs.flags & rows.ENABLED or not rows.can_pair(mine, theirs):
            return False
        return not (self.has_exclusions and self.excludes(a, b))

    def is_static_solid(self, slot: int) -> bool:
        flags = rows.trait(self.traits, slot).flags & (rows.ENABLED | rows.STATIC | rows.SENSOR)
        return slot < self.proxies.count and flags == rows.ENABLED | rows.STATIC

    def excludes(self, a: int, b: int) -> bool:
        """Say whether the colliders in two slots neither pair nor block each other, whatever their filters."""
        traits = rows.traits(self.traits, 0)
        if traits[a].family and traits[a].family == traits[b].family:
            return True
        return traits[a].flags & traits[b].flags & rows.IGNORING != 0 and self.ignored.holds(traits[a].id, traits[b].id)

    def need_movers(self) -> int:
        motion_rows.row(self.motions, self.capacity)
        self.has_movers = True
        return 0

    def set_index(self, choice: object) -> None:
        self.enter()
        try:
            self.choose_index(choice)
        finally:
            self.leave()

    def choose_index(self, choice: object) -> int:
        self.broad_phase.choose(choice)
        marks = memory.octets(self.marks, 0)
        for slot in range(self.proxies.count):
            if not marks[slot] & rows.STALE:
                marks[slot] |= rows.STALE
                self.stale.add(slot)
        return self.resolve_auto_index()

    def resolve_auto_index(self) -> int:
        return self.choose_index("grid") if self.broad_phase.has_outgrown_brute_force(self.live) else 0

    def begin_search(self, changed: Slots, mark: int, moving: int) -> int:
        """Start the broad phase on some slots, with the index up to date for those that it will search."""
        self.resolve_auto_index()
        self.rescans = 0
        self.broad_phase.begin(changed, self.marks, mark, moving)
        if self.broad_phase.searched:
            self.sync(mark if self.broad_phase.sorting else 0, self.broad_phase.joined)
        return 0

    def catch_up(self, wanted: int) -> int:
        """Bring the index up to date for a query of some groups. A crowd that no query asks about is left out."""
        self.resolve_auto_index()
        if self.deferred == 0 or self.deferred_groups & wanted:
            self.rescans = min(self.rescans, MOST_RESCANS) + 1
        return self.sync(0, num.low32(~(wanted | 1)) if self.rescans <= MOST_RESCANS else 0)

    def sync(self, skipped_mark: int, skipped_groups: int) -> int:
        """Bring the index up to date, except for slots with that mark or in those groups."""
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
                if self.static_log.on:
                    self.static_log.note(slot, self.is_static_solid(slot), self.capacity)
                self.broad_phase.index.update(slot)
                marks[slot] ^= rows.STALE
                updated += 1
                if updated & 0x3FFF == 0:
                    self.broad_phase.index.rebalance()
                    runtime.poll()
        finally:
            for k in range(start, self.stale.count if updated else 0):
                if marks[stale[k]] & rows.STALE:
                    stale[kept] = stale[k]
                    kept += 1
            if updated:
                self.stale.count = kept
        self.deferred, self.deferred_groups = self.stale.count, left
        return self.broad_phase.index.rebalance() if updated else 0
