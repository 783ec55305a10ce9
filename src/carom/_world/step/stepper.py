"""A world's steps: what touches now, beside what touched before."""

from __future__ import annotations

from typing import Any

from ..pairs.pair_cache import PairCache
from ..storage import changes
from ..storage.store import Store
from . import touching
from .continuous import ContinuousCollision
from .scheduler import Scheduler
from .touching import Touching


class Stepper:
    def __init__(self, store: Store, cache: PairCache) -> None:
        self.store, self.cache = store, cache
        self.scheduler = Scheduler(store, self.cache.search)
        self.continuous: ContinuousCollision | None = None
        self.asleep = self.awake = Touching()  # together, what touched at the last step
        self.asleep_version = self.awake_version = -1  # of the pair cache's lists, if those are the same
        self.steps = 0

    def set_schedule(self, every: int, slow: float) -> None:
        self.store.enter()
        try:
            self.scheduler.configure(every, slow)
        finally:
            self.store.leave()

    def step(self) -> tuple[Any, ...]:
        """Return what touched before, what touches now, and the impacts. A failure leaves the step still to take."""
        store, cache, scheduled = self.store, self.cache, self.scheduler.every > 1
        store.enter()
        try:
            began = cache.search.start_call()
            if scheduled:
                asleep, awake = Touching(), self.scheduler.test(self.asleep, self.awake, self.steps)
            else:
                cache.refresh()
                asleep, awake = self.asleep, self.awake
                if self.asleep_version != cache.asleep_version:
                    asleep = touching.from_keys(store, cache.asleep)
                if self.awake_version != cache.awake_version or awake.any_passing:
                    awake = touching.from_keys(store, cache.awake)
            exact_pairs, impacts = asleep.count + awake.count, None
            if store.fast:
                if self.continuous is None:
                    self.continuous = ContinuousCollision(store)
                self.continuous.run(self.asleep, self.awake)
                impacts, awake = self.continuous.impacts, self.continuous.join(asleep, awake)
            result = self.asleep, self.awake, asleep, awake, impacts
            self.scheduler.finish_step()
            self.asleep, self.awake, self.steps = asleep, awake, self.steps + 1
            self.asleep_version = -1 if scheduled else cache.asleep_version
            self.awake_version = -1 if scheduled else cache.awake_version
            _released = changes.note_step(store)
            cache.search.end_call(began, exact_pairs)
            return result
        finally:
            store.leave()

    def capture(self) -> tuple[Touching, Touching, int]:
        return self.asleep, self.awake, self.steps

    def restore(self, saved: tuple[Touching, Touching, int]) -> int:
        self.asleep, self.awake, self.steps = saved
        self.asleep_version = self.awake_version = -1
        self.scheduler.forget()
        return 0
