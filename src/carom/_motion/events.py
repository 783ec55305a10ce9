"""The pairs that touch in a step because a move met them. Most are apart again, if only by rounding."""

from __future__ import annotations

from .._geometry.bodies import poses, structs
from .._geometry.distance import gaps
from .._geometry.scratch import Scratch
from .._native import memory, num, runtime
from .._native.keys import Keys
from .._world.step import touching
from .._world.step.touching import Touching
from .._world.storage import rows
from .._world.storage.store import Store
from . import motion_rows, tolerances, tracking


class MoveEvents:
    def __init__(self, store: Store) -> None:
        self.store, self.scratch = store, Scratch()
        self.held, self.doubtful = Keys(), Keys()
        self.order: dict[tuple[int, int], int] = {}  # by ids: the new pairs that were hit or crossed, as they were met

    def find(self, before_asleep: Touching, before: Touching, asleep: Touching, awake: Touching) -> Touching:
        """Return the pairs to add to those that overlap now."""
        store, self.order = self.store, {}
        self.held.count = self.doubtful.count = 0
        for k in range(store.motion.contact_count):
            row = motion_rows.contact(store.motion.contacts, k)
            if not tracking.is_current(store, row) or not store.can_pair(row.mover_slot, row.other_slot):
                continue
            first, second = min(row.mover, row.other), max(row.mover, row.other)
            met = row.kind & (motion_rows.MET | motion_rows.BEGAN) != 0
            new = met and not (before.holds(first, second) or before_asleep.holds(first, second))
            if new:
                self.order.setdefault((first, second), k)
            if awake.holds(first, second) or asleep.holds(first, second):
                continue
            # A known touch that a move began with goes on only if the move also ended with it.
            sure = new or row.kind & motion_rows.MET != 0 or self.is_pressed(row)
            key = num.pair(min(row.mover_slot, row.other_slot), max(row.mover_slot, row.other_slot))
            if sure:
                self.held.add(key)
            else:
                self.doubtful.add(key)
        self.tidy(self.held)
        self.tidy(self.doubtful)
        count, j = self.held.count, 0
        for k in range(self.doubtful.count):
            key = memory.keys(self.doubtful.block, 0)[k]
            while j < count and memory.keys(self.held.block, 0)[j] < key:
                j += 1
            if (j == count or memory.keys(self.held.block, 0)[j] != key) and self.touches(key):
                self.held.add(key)
            runtime.poll()
        self.tidy(self.held)
        return touching.from_keys(store, self.held, True)

    def is_pressed(self, row: motion_rows.ContactRow) -> bool:
        """Say whether a mover is still where it ended against a solid. That holds however the solid has moved since."""
        store, since = self.store, row.clock + 1
        if not row.kind & motion_rows.PRESSED or tracking.has_moved(store, row.mover_slot, since):
            return False
        return not (
            tracking.was_altered(store, row.mover_slot, since) or tracking.was_altered(store, row.other_slot, since)
        )

    def tidy(self, keys: Keys) -> int:
        """Sort, and drop the repeats."""
        keys.sort(self.store.proxies.count, self.store.spare)
        listed, count = memory.keys(keys.block, 0), 0
        for k in range(keys.count):
            listed[count] = listed[k]
            count += count == 0 or listed[count] != listed[count - 1]
        keys.count = count
        return 0

    def touches(self, key: int) -> bool:
        a, b = structs.body(self.store.bodies, num.first(key)), structs.body(self.store.bodies, num.second(key))
        return gaps.gap(self.scratch, a, b) <= tolerances.TOUCH * max(poses.slop_of(a), poses.slop_of(b))

    def remember(self) -> int:
        """Hand the held pairs on to the next step, and to `contact`."""
        keys, traits = memory.keys(self.held.block, 0), rows.traits(self.store.traits, 0)
        for k in range(self.held.count):
            a, b = num.first(keys[k]), num.second(keys[k])
            self.store.motion.add_contact(traits[a].id, traits[b].id, a, b, motion_rows.HELD)
        return 0
