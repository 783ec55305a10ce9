"""A world's frames: its pairs, its steps, and their statistics."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from ..._native import memory, num, runtime
from ..._native.keys import Keys
from ..pairs.pair_cache import Tracker
from ..pairs.pair_search import Finder
from ..queries.context import Searcher
from ..storage import rows
from ..storage.store import Store
from . import touching
from .continuous import Passes
from .scheduler import Scheduler
from .touching import Touching


class Stepper:
    def __init__(self, store: Store, world: object) -> None:
        self.store = store
        self.finder = Finder(store)
        self.tracker = Tracker(store, self.finder)
        self.passes: Passes | None = None
        self.settled = self.lively = Touching()  # together, what touched at the last step
        self.settled_version = self.lively_version = -1
        self.steps = 0
        self.scheduler = Scheduler(store, self.finder, self.tracker)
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
            self.scheduler.configure(every, slow)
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
            if self.scheduler.every > 1:
                settled, lively = Touching(), self.scheduler.test(self.settled, self.lively, self.steps)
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
        scheduled = self.scheduler.every > 1
        self.settled_version = -1 if scheduled else self.tracker.settled_version
        self.lively_version = -1 if scheduled else self.tracker.lively_version
        pathed = memory.ints(store.pathed.block, 0)
        for k in range(store.pathed.count):
            marks[pathed[k]] &= 255 - rows.PATH - rows.URGENT
        store.pathed.count = 0
        self.scheduler.finish_step()
        store.legs.clear()
        self.steps += 1
        store.clock += 1
        # A stroke is over once the movers have had their turn after it, or a whole step has gone by.
        store.expiry, store.step_clock = max(store.step_clock, store.move_clock), store.clock
        return 0

    def forget_versions(self) -> int:
        """Call after replacing what touched at the last step."""
        self.settled_version = self.lively_version = self.scheduler.keys_layout = -1
        return 0
