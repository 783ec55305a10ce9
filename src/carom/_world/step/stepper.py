"""A world's steps: what touches now, beside what touched before."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..._motion.events import MoveEvents
from ..._native import objects
from ..pairs.pair_cache import PairCache
from ..storage import changes
from ..storage.store import Store
from . import stopping, touching
from .continuous import ContinuousCollision
from .scheduler import Scheduler
from .touching import Touching


class Outcome(NamedTuple):
    """What a step found. The pairs of the step before, and then its own, are each in two lists."""

    before_asleep: Touching
    before: Touching
    asleep: Touching
    awake: Touching
    impacts: dict[tuple[int, int], Any] | None = None  # by ids: the first one's hit on the second
    order: dict[tuple[int, int], int] | None = None  # by ids: when a move met a new pair, among the others
    # A fast collider, when it went into a solid that it touched already, and that solid's layer.
    pressed: list[tuple[Any, float, int]] | None = None


class Stepper:
    def __init__(self, store: Store, cache: PairCache) -> None:
        self.store, self.cache = store, cache
        self.scheduler = Scheduler(store, self.cache.search)
        self.continuous: ContinuousCollision | None = None
        self.asleep = self.awake = Touching()  # together, what touched at the last step
        self.asleep_version = self.awake_version = -1  # of the pair cache's lists, if those are the same
        self.steps = 0
        self.move_events: MoveEvents | None = None
        self.unreported: Any = None
        self.missed: Any = None

    def set_schedule(self, every: int, slow: float) -> None:
        self.store.enter()
        try:
            self.scheduler.configure(every, slow)
        finally:
            self.store.leave()

    def step(self) -> Outcome:
        """A failure leaves the step still to take."""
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
            exact_pairs, before_asleep, before = asleep.count + awake.count, self.asleep, self.awake
            impacts = order = pressed = None
            if store.motion.any_restarted:
                before = touching.ending_restarted(before)
                before_asleep = before_asleep if before_asleep is asleep else touching.ending_restarted(before_asleep)
            if store.fast:
                if self.continuous is None:
                    self.continuous = ContinuousCollision(store)
                self.continuous.run(before_asleep, before)
                impacts, pressed = self.continuous.impacts, stopping.pressed(self.continuous)
                awake = self.continuous.join(asleep, awake)
            if store.has_movers:
                if self.move_events is None:
                    self.move_events = MoveEvents(store)
                awake = touching.united(awake, self.move_events.find(before_asleep, before, asleep, awake))
                order = self.move_events.order
            if store.fast and self.continuous is not None:
                awake = stopping.hide_beyond(self.continuous, awake, order or {})
                self.continuous.release()
            if self.missed is not None:
                passed, earlier = self.missed
                awake = touching.united(awake, touching.without(passed, asleep))
                impacts = {**(earlier or {}), **(impacts or {})}
            result = objects.record(Outcome, (before_asleep, before, asleep, awake, impacts, order, pressed))
            self.unreported, self.missed = (result, self.steps), None
            self.scheduler.finish_step()
            self.asleep, self.awake, self.steps = asleep, awake, self.steps + 1
            self.asleep_version = -1 if scheduled else cache.asleep_version
            self.awake_version = -1 if scheduled else cache.awake_version
            _released = changes.note_step(store)
            if self.move_events is not None:
                self.move_events.remember()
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
            outcome, steps = self.unreported
            self.restore((outcome.before_asleep, outcome.before, steps))
            self.missed = touching.only_passing(outcome.awake), outcome.impacts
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
