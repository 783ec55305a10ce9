"""A world's frames: its pairs, its steps, and their statistics."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from ..._native import memory, num, runtime
from ..._native.keys import Keys
from ..pairs.pair_cache import PairCache
from ..pairs.pair_search import PairSearch
from ..queries.context import QueryContext
from ..storage import rows
from ..storage.store import Store
from . import touching
from .continuous import ContinuousCollision
from .scheduler import Scheduler
from .touching import Touching


class Stepper:
    def __init__(self, store: Store, world: object) -> None:
        self.store = store
        self.search = PairSearch(store)
        self.cache = PairCache(store, self.search)
        self.continuous: ContinuousCollision | None = None
        self.asleep = self.awake = Touching()  # together, what touched at the last step
        self.asleep_version = self.awake_version = -1
        self.steps = 0
        self.scheduler = Scheduler(store, self.search, self.cache)
        self.colliders = self.box_pairs = self.circle_pairs = self.exact_pairs = 0
        self.seconds = self.narrow_seconds = 0.0
        self.store.world, self.store.stepper, self.store.context = world, self, QueryContext(store)

    def resolve_auto_index(self) -> None:
        self.search.resolve_auto_index()

    def set_index(self, choice: object) -> None:
        self.store.enter()
        try:
            self.search.choose(choice)
        finally:
            self.store.leave()

    def set_limits(self, threads: int, max_pairs: int) -> None:
        self.store.enter()
        self.search.threads, self.search.max_pairs = threads, max_pairs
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
        return tuple(counts + [self.search.name, self.search.occupancy()] + times)

    def note(self, began: float, searched: bool, exact_pairs: int) -> int:
        self.colliders, self.exact_pairs = self.store.live, exact_pairs
        self.box_pairs = max(exact_pairs, self.search.box_pairs)
        self.circle_pairs = max(exact_pairs, self.search.circle_pairs)
        self.narrow_seconds = self.search.narrow_seconds if searched else 0.0
        self.seconds = max(self.narrow_seconds, perf_counter() - began)
        return 0

    def refresh(self) -> bool:
        searched = self.cache.refresh()
        self.search.check_limit(self.cache.count())
        return searched

    def keys_between(self, first: int, second: int) -> Keys:
        """Return the overlapping pairs as lent keys. The caller has entered the world."""
        began = perf_counter()
        searched = self.refresh()
        pairs = self.cache.between(first, second)
        self.note(began, searched, self.cache.count())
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
                asleep, awake = Touching(), self.scheduler.test(self.asleep, self.awake, self.steps)
            else:
                searched = self.refresh()
                asleep, awake = self.asleep, self.awake
                if self.asleep_version != self.cache.asleep_version:
                    asleep = touching.from_keys(store, self.cache.asleep)
                if self.awake_version != self.cache.awake_version or awake.any_passing:
                    awake = touching.from_keys(store, self.cache.awake)
            exact_pairs = asleep.count + awake.count
            impacts = None
            if store.fast:
                if self.continuous is None:
                    self.continuous = ContinuousCollision(store)
                self.continuous.run(self.asleep, self.awake)
                impacts, awake = self.continuous.impacts, self.continuous.join(asleep, awake)
            result = self.asleep, self.awake, asleep, awake, impacts
            self.asleep, self.awake = asleep, awake
            self.finish_step()
            self.note(began, searched, exact_pairs)
            if store.membership_changed:
                _released, store.membership = (
                    store.membership,
                    None,
                )  # it may hold removed colliders, to let go outside the world
            return result
        finally:
            store.leave()

    def finish_step(self) -> int:
        store = self.store
        marks = memory.octets(store.marks, 0)
        scheduled = self.scheduler.every > 1
        self.asleep_version = -1 if scheduled else self.cache.asleep_version
        self.awake_version = -1 if scheduled else self.cache.awake_version
        changed = memory.ints(store.changed.block, 0)
        for k in range(store.changed.count):
            marks[changed[k]] &= 255 - rows.CHANGED - rows.ALTERED
        store.changed.count = 0
        self.scheduler.finish_step()
        store.legs.clear()
        self.steps += 1
        store.clock += 1
        # A stroke is over once the movers have had their turn after it, or a whole step has gone by.
        store.expiry, store.step_clock = max(store.step_clock, store.move_clock), store.clock
        return 0

    def forget_versions(self) -> int:
        """Call after replacing what touched at the last step."""
        self.asleep_version = self.awake_version = self.scheduler.keys_layout = -1
        return 0
