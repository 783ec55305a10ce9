"""A world's steps: what touches now, beside what touched before."""

from __future__ import annotations

from typing import Any

from ..pairs.pair_cache import PairCache
from ..storage import changes
from ..storage.store import Store
from . import touching
from .continuous import ContinuousCollision
from .pressing import Pressing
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
        self.pressing: Pressing | None = None
        self.unreported: Any = None
        self.missed: Any = None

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
            self.take_back()
            if scheduled:
                asleep, awake = Touching(), self.scheduler.test(self.asleep, self.awake, self.steps)
            else:
                cache.refresh()
                asleep, awake = self.asleep, self.awake
                if self.asleep_version != cache.asleep_version:
                    asleep = touching.from_keys(store, cache.asleep, False)
                if self.awake_version != cache.awake_version or awake.any_passing:
                    awake = touching.from_keys(store, cache.awake, False)
            exact_pairs, impacts = asleep.count + awake.count, None
            if store.fast:
                if self.continuous is None:
                    self.continuous = ContinuousCollision(store)
                self.continuous.run(self.asleep, self.awake)
                impacts, awake = self.continuous.impacts, self.continuous.join(asleep, awake)
            if store.has_movers:
                if self.pressing is None:
                    self.pressing = Pressing(store)
                awake = touching.united(awake, self.pressing.find(asleep, awake))
            if self.missed is not None:
                passed, earlier = self.missed
                awake = touching.united(awake, touching.without(passed, asleep))
                impacts = {**(earlier or {}), **(impacts or {})}
            result = self.asleep, self.awake, asleep, awake, impacts
            self.unreported, self.missed = (result, self.steps), None
            self.scheduler.finish_step()
            self.asleep, self.awake, self.steps = asleep, awake, self.steps + 1
            self.asleep_version = -1 if scheduled else cache.asleep_version
            self.awake_version = -1 if scheduled else cache.awake_version
            _released = changes.note_step(store)
            if self.pressing is not None:
                self.pressing.remember()
            cache.search.end_call(began, exact_pairs)
            return result
        finally:
            store.leave()

    def reported(self) -> None:
        """Call once the caller has the result of `step`. Ctrl-C may come between the two."""
        self.unreported = None

    def take_back(self) -> int:
        """Undo a step whose events never reached the caller. What only its paths showed goes into the next one."""
        if self.unreported is not None:
            (asleep, awake, _, now, impacts), steps = self.unreported
            self.restore((asleep, awake, steps))
            self.missed = touching.only_passing(now), impacts
        return 0

    def capture(self) -> tuple[Touching, Touching, int]:
        self.take_back()
        return self.asleep, self.awake, self.steps

    def restore(self, saved: tuple[Touching, Touching, int]) -> int:
        self.asleep, self.awake, self.steps = saved
        self.asleep_version = self.awake_version = -1
        self.unreported = self.missed = None
        self.scheduler.forget()
        return 0
