# cython: nonecheck=False
"""Finds every overlapping pair in which at least one of some colliders takes part."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from ..._broadphase.frame_grid import passes, sorter
from ..._broadphase.frame_grid.passes import FrameGrid
from ..._broadphase.frame_grid.sorter import Sorter
from ..._broadphase.indexes import cells
from ..._broadphase.indexes.hash_grid import HashGrid
from ..._broadphase.indexes.index import Index
from ..._broadphase.indexes.quadtree import Tree
from ..._broadphase.options import Grid, Quadtree
from ..._native import clock, memory, num
from ..._native.keys import Keys, Slots
from ..._native.runtime import Block
from ..._values.errors import LimitError
from ..storage.store import Store
from . import lower_bound
from .narrow_phase import NarrowPhase

AUTO_BRUTE = 24  # "auto" compares everything until a world has more colliders than this
PROXIES_A_THREAD = 8000  # with fewer, waking a thread costs more than it saves
SEARCHES_A_THREAD = 2000
MANY_PAIRS = 1_000_000  # past this, it is worth looking for a pile that is sure to pass the limit


class PairSearch:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.grid = FrameGrid(self.store.proxies)
        self.grid.marks = self.store.marks
        self.narrow_phases: list[Any] = [NarrowPhase(self.grid, 0, store)]
        self.sorter: Sorter | None = None
        self.pairs, self.spare, self.tally = Keys(), Block(), Block()
        self.name = "brute"
        self.threads = self.max_pairs = 1
        self.box_pairs = self.circle_pairs = 0
        self.narrow_seconds = 0.0

    def choose(self, choice: Any) -> int:
        """Switch to the index that a user has named."""
        proxies = self.store.proxies
        name = "grid" if isinstance(choice, Grid) else "quadtree" if isinstance(choice, Quadtree) else str(choice)
        sorting = None
        if name == "grid":
            grid = choice if isinstance(choice, Grid) else Grid()
            cell_size = max(grid.cell_size, 1e-60) if grid.cell_size else 0.0
            index: Index = HashGrid(proxies, cell_size)
            sorting = Sorter(cell_size, *grid.occupancy)
        elif name == "quadtree":
            tree = choice if isinstance(choice, Quadtree) else Quadtree()
            index = Tree(proxies, min(tree.capacity, 1 << 28), min(tree.max_depth, 100))
        else:
            index = Index(proxies)
        self.store.use_index(index)
        self.sorter, self.store.undecided, self.name = sorting, name == "auto", "brute" if name == "auto" else name
        return self.resolve_auto_index()

    def resolve_auto_index(self) -> int:
        if self.store.undecided and self.store.live > AUTO_BRUTE:
            self.choose("grid")
        return 0

    def occupancy(self) -> float:
        return self.store.index.occupancy() if self.sorter is None else self.sorter.occupancy

    def cell_size(self) -> float:
        if self.sorter is None:
            return 0.0
        return self.sorter.cell or self.store.index.stride(self.store.groups.used)

    def find(self, changed: Slots, mark: int, moving: int, kept: int) -> int:
        """Fill `pairs`, sorted. The `changed` slots, and only they, bear `mark`.

        `moving` counts the colliders that have moved, tested or not; `kept` the pairs that are already known.
        """
        began, first_tick = perf_counter(), clock.ticks()
        self.resolve_auto_index()
        self.store.rescans = 0
        limit = self.max_pairs - kept
        trial = min(limit, max(MANY_PAIRS, 4 * self.store.groups.total))
        try:
            found = self.attempt(changed, mark, moving, trial)
            if found > trial and (trial == limit or self.piled_past(self.max_pairs)):
                found = limit + 1
            elif found > trial:
                found = self.attempt(changed, mark, moving, limit)
            self.check_limit(found + kept)
            self.gather(found)
        except BaseException:
            for narrow in self.narrow_phases:
                narrow.pairs.block.release()
            raise
        narrow = self.narrow_phases[0]
        share = narrow.ticks / max(clock.ticks() - first_tick, 1e-9)
        self.narrow_seconds = (perf_counter() - began) * max(0.0, min(1.0, share))
        return 0

    def attempt(self, changed: Slots, mark: int, moving: int, limit: int) -> int:
        """Run the three stages, and return how many pairs they found; past `limit`, they stop early."""
        store, grid = self.store, self.grid
        self.write_proxy_keys(changed)
        resting = self.resting_groups()
        grid.paired = self.sorter is not None
        joined = self.join_resting(mark, resting, max(moving, grid.active)) if grid.paired else num.low32(0)
        grid.resting = resting ^ joined if grid.paired else store.groups.used
        grid.changed, grid.index = mark, store.index
        for narrow in self.narrow_phases:
            narrow.start_frame(limit)
        if grid.active == 0:
            return 0
        if self.sorter is not None:
            self.sorter.pair_up(grid, self.workers(grid.count // PROXIES_A_THREAD, limit))
        if grid.resting:
            store.sync(mark if grid.paired else 0, joined)
            store.index.expect(grid.resting, grid.active)
            sorter.run(grid, self.workers(grid.active // SEARCHES_A_THREAD, limit), passes.SEARCH)
        found = 0
        for narrow in self.narrow_phases:
            found += narrow.pairs.count
        return found

    def workers(self, wanted: int, limit: int) -> list[Any]:
        size = max(1, min(wanted, self.threads))
        while len(self.narrow_phases) < size:
            narrow = NarrowPhase(self.grid, len(self.narrow_phases), self.store)
            narrow.start_frame(limit)
            self.narrow_phases.append(narrow)
        self.grid.worker_count = size
        return self.narrow_phases[:size]

    def write_proxy_keys(self, changed: Slots) -> int:
        slots, groups = memory.ints(changed.block, 0), memory.octets(self.store.proxies.groups, 0)
        proxy_keys = memory.words(self.grid.proxy_keys, changed.count + 1)
        count = 0
        for k in range(changed.count):
            slot = num.second(slots[k])
            group = num.second(groups[slot])
            proxy_keys[count] = slot | group << cells.GROUP_SHIFT | cells.ACTIVE | cells.LEADING
            count += group != 0
        self.grid.count = self.grid.active = count
        return 0

    def resting_groups(self) -> int:
        """Return the groups that hold a collider with no proxy_key, which one with a proxy_key could pair with."""
        store = self.store
        resting = wanted = num.low32(0)
        if self.grid.active == store.groups.total:
            return resting
        tally, proxy_keys = memory.ints(self.tally, cells.GROUPS), memory.words(self.grid.proxy_keys, 0)
        for group in range(cells.GROUPS):
            tally[group] = store.groups.count(group)
        for k in range(self.grid.active):
            tally[proxy_keys[k] >> cells.GROUP_SHIFT & (cells.GROUPS - 1)] -= 1
        for group in range(1, cells.GROUPS):
            if tally[group]:
                resting |= num.bit(group)
            if tally[group] < store.groups.count(group):
                wanted |= memory.words(store.proxies.partners, 0)[group]
        return resting & wanted

    def join_resting(self, mark: int, resting: int, moving: int) -> int:
        """Give proxy_keys to a group's resting colliders where sorting them is cheaper than searching for them."""
        store, grid = self.store, self.grid
        joined = num.low32(0)
        if resting == 0 or store.proxies.count > 16 * moving:
            return joined
        tally, extra = memory.ints(self.tally, 0), 0
        for group in range(1, cells.GROUPS):
            if resting & num.bit(group) and extra + tally[group] <= 2 * moving:
                joined |= num.bit(group)
                extra += tally[group]
        proxy_keys = memory.words(grid.proxy_keys, grid.count + extra)
        marks, groups = memory.octets(store.marks, 0), memory.octets(store.proxies.groups, 0)
        for slot in range(store.proxies.count if joined else 0):
            if joined & num.bit(groups[slot]) and not marks[slot] & mark:
                proxy_keys[grid.count] = slot | num.second(groups[slot]) << cells.GROUP_SHIFT
                grid.count += 1
        return joined

    def gather(self, found: int) -> int:
        pairs = memory.keys(self.pairs.block, found)
        count = self.box_pairs = self.circle_pairs = 0
        for narrow in self.narrow_phases:
            own = memory.keys(narrow.pairs.block, 0)
            for k in range(narrow.pairs.count):
                pairs[count + k] = own[k]
            count += narrow.pairs.count
            self.box_pairs += narrow.box_pairs
            self.circle_pairs += narrow.circle_pairs
        self.pairs.count = count
        return self.pairs.sort(self.store.proxies.count, self.spare)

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
