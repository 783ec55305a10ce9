# cython: nonecheck=False
"""Brings a list of pairs up to date: it keeps those that have not changed, and runs both phases for the rest."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from ..._broadphase.frame_grid import sorter
from ..._native import clock, memory, num
from ..._native.keys import Keys, Slots
from ..._native.runtime import Block
from ..._values.errors import LimitError
from ..storage.store import Store
from . import bit_sort, lower_bound
from .narrow_phase import NarrowPhase

MANY_PAIRS = 1_000_000  # past this, it is worth looking for a pile that is sure to pass the limit


class PairSearch:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.narrow_phases: list[Any] = []
        self.kept, self.found, self.spare = Keys(), Keys(), Block()
        self.threads = self.max_pairs = 1
        self.colliders = self.box_pairs = self.circle_pairs = self.exact_pairs = 0
        self.seconds = self.narrow_seconds = 0.0

    def configure(self, threads: int, max_pairs: int) -> None:
        self.store.enter()
        self.threads, self.max_pairs = threads, max_pairs
        self.store.leave()

    def refresh(self, pairs: Keys, changed: Slots, mark: int, moving: int, others: int) -> int:
        """Fill `kept` with the `pairs` that still hold, and `found` with the pairs of the `changed` slots, sorted.

        Those slots, and only they, bear `mark`. `moving` counts the colliders that have moved, tested or not, and
        `others` the pairs that the caller holds elsewhere.
        """
        began, first_tick = perf_counter(), clock.ticks()
        self.keep_unmarked(pairs, 0 if changed.count >= self.store.capacity else pairs.count, mark)
        known = self.kept.count + others
        limit = self.max_pairs - known
        trial = min(limit, self.many())
        try:
            count = self.attempt(changed, mark, moving, trial)
            if count > trial and (trial == limit or self.piled_past(self.max_pairs)):
                count = limit + 1
            elif count > trial:
                count = self.attempt(changed, mark, moving, limit)
            self.check_limit(count + known)
            ticks = self.gather(count, known)
        except BaseException:
            self.narrow_phases = []  # they may hold gigabytes
            raise
        self.narrow_seconds = (perf_counter() - began) * max(
            0.0, min(1.0, ticks / max(clock.ticks() - first_tick, 1e-9))
        )
        return 0

    def many(self) -> int:
        """Return a count of pairs that only a pile exceeds."""
        return max(MANY_PAIRS, 4 * self.store.proxies.total)

    def keep_unmarked(self, pairs: Keys, total: int, mark: int) -> int:
        keys, marks = memory.keys(pairs.block, 0), memory.octets(self.store.marks, 0)
        kept, count = memory.keys(self.kept.block, total + 1), 0
        for k in range(total):
            kept[count] = keys[k]
            count += (marks[num.first(keys[k])] | marks[num.second(keys[k])]) & mark == 0
        self.kept.count = count
        return 0

    def attempt(self, changed: Slots, mark: int, moving: int, limit: int) -> int:
        """Run both phases, and return how many pairs they found; past `limit`, they stop early."""
        broad_phase, count = self.store.broad_phase, 0
        self.store.begin_search(changed, mark, moving)
        for narrow in self.narrow_phases:
            narrow.start(limit)
        while count <= limit:
            size = broad_phase.next_round(self.threads)
            if size == 0:
                break
            while len(self.narrow_phases) < size:
                narrow = NarrowPhase(self.store, broad_phase.workers[len(self.narrow_phases)])
                narrow.start(limit)
                self.narrow_phases.append(narrow)
            sorter.run(broad_phase.grid, self.narrow_phases[:size], 0)
            count = 0
            for narrow in self.narrow_phases:
                count += narrow.pairs.count
        return count

    def gather(self, total: int, known: int) -> float:
        """Join and sort the threads' pairs. Returns the ticks that the first thread spent on testing them."""
        count, ticks, piled = 0, 0.0, total > self.many()
        self.box_pairs = self.circle_pairs = known
        for narrow in self.narrow_phases:
            if piled and count == 0:  # a pile's list is too large to hold twice
                self.found.block, narrow.pairs.block = narrow.pairs.block, self.found.block
            else:
                pairs, own = memory.keys(self.found.block, total), memory.keys(narrow.pairs.block, 0)
                for k in range(narrow.pairs.count):
                    pairs[count + k] = own[k]
            if piled:
                narrow.pairs.block.release()
            count += narrow.pairs.count
            self.box_pairs += narrow.box_pairs
            self.circle_pairs += narrow.circle_pairs
            ticks = ticks or narrow.ticks
        self.found.count = count
        if not (piled and bit_sort.sort(self.found, self.store.proxies.count)):
            self.found.sort(self.store.proxies.count, self.spare)
        if piled:
            self.spare.release()
        return ticks

    def piled_past(self, limit: int) -> bool:
        """Say whether the colliders on one point of the latest pair alone make more pairs than `limit`."""
        for narrow in self.narrow_phases:
            count = narrow.pairs.count
            if count and lower_bound.pairs_near(self.store, memory.keys(narrow.pairs.block, 0)[count - 1]) > limit:
                return True
        return False

    def check_limit(self, count: int) -> int:
        if count > self.max_pairs:
            raise LimitError(
                f"more than max_pairs={self.max_pairs} pairs overlap; spread the colliders out, "
                "use layers and masks to keep apart those that need not pair, or raise max_pairs"
            )
        return 0

    def start_call(self) -> float:
        self.narrow_seconds = 0.0
        return perf_counter()

    def end_call(self, began: float, exact_pairs: int) -> int:
        self.colliders, self.exact_pairs = self.store.live, exact_pairs
        self.seconds = max(self.narrow_seconds, perf_counter() - began)
        return 0

    def statistics(self) -> tuple[Any, ...]:
        counts = [self.colliders, max(self.exact_pairs, self.box_pairs), max(self.exact_pairs, self.circle_pairs)]
        times = [1000 * (self.seconds - self.narrow_seconds), 1000 * self.narrow_seconds, 1000 * self.seconds]
        return (*counts, self.exact_pairs, self.store.broad_phase.name, self.store.broad_phase.occupancy(), *times)
