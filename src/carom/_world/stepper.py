"""A world's frames: its pairs, its steps with or without a schedule, and their statistics."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from .._index.index import Keys, Slots
from .._native import boxes, forms, memory, num, rows, runtime, vec
from . import touching
from . import tracker as trackers
from .finder import Finder
from .handle import Handle
from .passes import Passes
from .searcher import Searcher
from .store import Store
from .touching import Touching
from .tracker import Tracker


class Stepper:
    def __init__(self, store: Store, world: object) -> None:
        self.store = store
        self.finder = Finder(store)
        self.tracker = Tracker(store, self.finder)
        self.passes: Passes | None = None
        self.settled = self.lively = Touching()  # together, what touched at the last step
        self.settled_version = self.lively_version = -1
        self.steps = 0
        self.every, self.slow = 1, 0.0
        self.due, self.keys = Slots(), Keys()  # under a schedule: who is tested now, and what overlapped last
        self.keys_layout = -1
        self.colliders = self.box_pairs = self.circle_pairs = self.exact_pairs = 0
        self.seconds = self.narrow_seconds = 0.0
        self.store.world, self.store.stepper, self.store.searcher = world, self, Searcher(store)

    def grow_up(self) -> None:
        self.finder.grow_up()

    def set_index(self, choice: object) -> None:
        self.store.enter()
        try:
            self.finder.choose(choice)
        finally:
            self.store.leave()

    def set_limits(self, threads: int, max_pairs: int) -> None:
        self.store.enter()
        self.finder.threads, self.finder.max_pairs = threads, max_pairs
        self.store.leave()

    def set_schedule(self, every: int, slow: float) -> None:
        store = self.store
        store.enter()
        try:
            if every > 1 and self.every == 1:
                store.need_extras()
                for slot in range(store.field.count):
                    note_test(store, slot)
            self.every, self.slow = every, slow
        finally:
            store.leave()

    def statistics(self) -> tuple[Any, ...]:
        counts = [self.colliders, self.box_pairs, self.circle_pairs, self.exact_pairs]
        times = [1000 * (self.seconds - self.narrow_seconds), 1000 * self.narrow_seconds, 1000 * self.seconds]
        return tuple(counts + [self.finder.name, self.finder.occupancy()] + times)

    def note(self, began: float, searched: bool, exact_pairs: int) -> int:
        self.colliders, self.exact_pairs = self.store.live, exact_pairs
        self.box_pairs = max(exact_pairs, self.finder.box_pairs)
        self.circle_pairs = max(exact_pairs, self.finder.circle_pairs)
        self.narrow_seconds = self.finder.narrow_seconds if searched else 0.0
        self.seconds = max(self.narrow_seconds, perf_counter() - began)
        return 0

    def refresh(self) -> bool:
        searched = self.tracker.refresh()
        self.finder.check_limit(self.tracker.count())
        return searched

    def keys_between(self, first: int, second: int) -> Keys:
        """Return the overlapping pairs as lent keys. The caller has entered the world."""
        began = perf_counter()
        searched = self.refresh()
        pairs = self.tracker.between(first, second)
        self.note(began, searched, self.tracker.count())
        return pairs

    def pairs(self, first: int, second: int) -> list[Any]:
        self.store.enter()
        try:
            pairs, handles = self.keys_between(first, second), self.store.handles
            keys = memory.keys(pairs.block, 0)
            found = []
            for k in range(pairs.count):
                found.append((handles[num.first(keys[k])], handles[num.second(keys[k])]))
                if k & 0xFFFFF == 0xFFFFF:
                    runtime.poll()
            return found
        finally:
            self.store.leave()

    def step(self) -> tuple[Any, ...]:
        """Return what touched before, what touches now, and the impacts. A failure leaves the step still to take."""
        store = self.store
        store.enter()
        try:
            began = perf_counter()
            searched = True
            if self.every > 1:
                settled, lively = Touching(), self.scheduled()
            else:
                searched = self.refresh()
                settled, lively = self.settled, self.lively
                if self.settled_version != self.tracker.settled_version:
                    settled = touching.from_keys(store, self.tracker.settled)
                if self.lively_version != self.tracker.lively_version or lively.any_passing:
                    lively = touching.from_keys(store, self.tracker.lively)
            exact_pairs = settled.count + lively.count
            impacts = None
            if store.fast:
                if self.passes is None:
                    self.passes = Passes(store)
                self.passes.run(self.settled, self.lively)
                impacts, lively = self.passes.impacts, self.passes.join(settled, lively)
            result = self.settled, self.lively, settled, lively, impacts
            self.settled, self.lively = settled, lively
            self.finish_step()
            self.note(began, searched, exact_pairs)
            if store.recast:
                _released, store.cast = store.cast, None  # it may hold removed colliders, to let go outside the world
            return result
        finally:
            store.leave()

    def finish_step(self) -> int:
        store = self.store
        marks = memory.octets(store.marks, 0)
        scheduled = self.every > 1
        self.settled_version = -1 if scheduled else self.tracker.settled_version
        self.lively_version = -1 if scheduled else self.tracker.lively_version
        self.keys_layout = store.layout if scheduled else -1
        pathed, waiting = memory.ints(store.pathed.block, 0), memory.ints(store.waiting.block, 0)
        for k in range(store.pathed.count):
            marks[pathed[k]] &= 255 - rows.PATH - rows.URGENT
        kept = 0
        for k in range(store.waiting.count):
            slot = num.second(waiting[k])
            if scheduled and not marks[slot] & rows.DUE:
                waiting[kept] = slot
                kept += 1
            else:
                marks[slot] &= 255 - rows.WAITING - rows.DUE
                note_test(store, slot)
        store.pathed.count, store.waiting.count = 0, kept
        store.legs.clear()
        self.steps += 1
        store.clock += 1
        # A stroke is over once the movers have had their turn after it, or a whole step has gone by.
        store.expiry, store.step_clock = max(store.step_clock, store.move_clock), store.clock
        return 0

    def scheduled(self) -> Touching:
        """Test the colliders that are due, and carry over the pairs of those that are not."""
        store = self.store
        marks, pathed = memory.octets(store.marks, 0), memory.ints(store.pathed.block, 0)
        for k in range(store.pathed.count):
            if not marks[pathed[k]] & rows.WAITING:
                marks[pathed[k]] |= rows.WAITING
                store.waiting.add(pathed[k])
        self.choose_due()
        if self.keys_layout != store.layout:
            self.recall_keys()
        elif self.due.count == 0 and not self.lively.any_passing:
            return self.lively
        self.tracker.keep_unmarked(self.keys, rows.DUE)
        kept = self.tracker.kept
        self.finder.find(self.due, rows.DUE, store.waiting.count, kept.count)
        self.finder.box_pairs += kept.count
        self.finder.circle_pairs += kept.count
        self.keys_layout = -1  # until the step has been taken
        trackers.merge(kept, self.finder.pairs, self.keys)
        return touching.from_keys(store, self.keys)

    def recall_keys(self) -> int:
        """Work out the slots of the pairs that overlapped at the last step."""
        before = touching.united(self.lively, self.settled)
        self.keys.count = 0
        for k in range(before.count):
            a: Handle = before.handles[2 * k]
            b: Handle = before.handles[2 * k + 1]
            if a._is_live() and b._is_live() and not rows.touch(before.block, k).passing:
                self.keys.add(num.pair(a._slot, b._slot))
        return 0

    def forget_versions(self) -> int:
        """Call after replacing what touched at the last step."""
        self.settled_version = self.lively_version = self.keys_layout = -1
        return 0

    def choose_due(self) -> int:
        store = self.store
        marks, waiting = memory.octets(store.marks, 0), memory.ints(store.waiting.block, 0)
        bodies, extras = forms.bodies(store.bodies, 0), rows.extras(store.extras, 0)
        due = memory.ints(self.due.block, store.waiting.count + 1)
        everyone = self.steps % self.every == 0
        count = 0
        for k in range(store.waiting.count):
            slot = num.second(waiting[k])
            chosen = everyone or marks[slot] & rows.URGENT != 0
            if not chosen:
                swing = 0.0 if bodies[slot].flags & forms.DISC else abs(bodies[slot].angle - extras[slot].tested_angle)
                chosen = vec.length(bodies[slot].at - extras[slot].tested_at) + swing * bodies[slot].reach >= self.slow
            marks[slot] = marks[slot] & (255 - rows.DUE) | rows.DUE * chosen
            due[count] = slot
            count += chosen
        self.due.count = count
        for handle in store.fast.values():
            if marks[handle._slot] & (rows.WAITING | rows.DUE) == rows.WAITING:
                marks[handle._slot] |= rows.DUE
                self.due.add(handle._slot)
        return 0

    def cells(self) -> list[tuple[float, float, float, float]]:
        """Return the occupied grid cells or quadtree leaves, to draw."""
        store = self.store
        store.enter()
        try:
            self.finder.grow_up()
            store.sync(0, 0)
            size = self.finder.cell_size()
            if not 0 < size < 1e14:
                return store.index.regions()
            box, shelves = boxes.boxes(store.field.boxes, 0), memory.octets(store.field.shelves, 0)
            occupied = set()
            for slot in range(store.field.count):
                if shelves[slot]:
                    center = boxes.center(box[slot])
                    occupied.add((num.floor(center.real / size), num.floor(center.imag / size)))
            return [(x * size, y * size, (x + 1) * size, (y + 1) * size) for x, y in sorted(occupied)]
        finally:
            store.leave()


def note_test(store: Store, slot: int) -> int:
    extra, body = rows.extra(store.extras, slot), forms.body(store.bodies, slot)
    extra.tested_at, extra.tested_angle = body.at, body.angle
    return 0
