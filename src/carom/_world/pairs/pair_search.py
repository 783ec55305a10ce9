# cython: nonecheck=False
"""Finds every overlapping pair in which at least one of some colliders takes part."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from ..._broadphase.frame_grid import passes, sorter
from ..._broadphase.frame_grid.passes import Sheet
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
from .narrow_phase import Tester

AUTO_BRUTE = 24  # "auto" compares everything until a world has more colliders than this
TICKETS_A_THREAD = 8000  # with fewer, waking a thread costs more than it saves
SEARCHES_A_THREAD = 2000
MANY_PAIRS = 1_000_000  # past this, it is worth looking for a pile that is sure to pass the limit


class Finder:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.sheet = Sheet(self.store.field)
        self.sheet.marks = self.store.marks
        self.testers: list[Any] = [Tester(self.sheet, 0, store)]
        self.sorter: Sorter | None = None
        self.pairs, self.spare, self.tally = Keys(), Block(), Block()
        self.name = "brute"
        self.threads = self.max_pairs = 1
        self.box_pairs = self.circle_pairs = 0
        self.narrow_seconds = 0.0

    def choose(self, choice: Any) -> int:
        """Switch to the index that a user has named."""
        field = self.store.field
        name = "grid" if isinstance(choice, Grid) else "quadtree" if isinstance(choice, Quadtree) else str(choice)
        sorting = None
        if name == "grid":
            grid = choice if isinstance(choice, Grid) else Grid()
            cell_size = max(grid.cell_size, 1e-60) if grid.cell_size else 0.0
            index: Index = HashGrid(field, cell_size)
            sorting = Sorter(cell_size, *grid.occupancy)
        elif name == "quadtree":
            tree = choice if isinstance(choice, Quadtree) else Quadtree()
            index = Tree(field, min(tree.capacity, 1 << 28), min(tree.max_depth, 100))
        else:
            index = Index(field)
        self.store.use_index(index)
        self.sorter, self.store.undecided, self.name = sorting, name == "auto", "brute" if name == "auto" else name
        return self.grow_up()

    def grow_up(self) -> int:
        if self.store.undecided and self.store.live > AUTO_BRUTE:
            self.choose("grid")
        return 0

    def occupancy(self) -> float:
        return self.store.index.occupancy() if self.sorter is None else self.sorter.occupancy

    def cell_size(self) -> float:
        if self.sorter is None:
            return 0.0
        return self.sorter.cell or self.store.index.stride(self.store.shelves.used)

    def find(self, changed: Slots, mark: int, restless: int, kept: int) -> int:
        """Fill `pairs`, sorted. The `changed` slots, and only they, bear `mark`.

        `restless` counts the colliders that have moved, tested or not; `kept` the pairs that are already known.
        """
        began, first_tick = perf_counter(), clock.ticks()
        self.grow_up()
        self.store.rescans = 0
        limit = self.max_pairs - kept
        trial = min(limit, max(MANY_PAIRS, 4 * self.store.shelves.total))
        try:
            found = self.attempt(changed, mark, restless, trial)
            if found > trial and (trial == limit or self.piled_past(self.max_pairs)):
                found = limit + 1
            elif found > trial:
                found = self.attempt(changed, mark, restless, limit)
            self.check_limit(found + kept)
            self.gather(found)
        except BaseException:
            for tester in self.testers:
                tester.pairs.block.release()
            raise
        tester = self.testers[0]
        share = tester.ticks / max(clock.ticks() - first_tick, 1e-9)
        self.narrow_seconds = (perf_counter() - began) * max(0.0, min(1.0, share))
        return 0

    def attempt(self, changed: Slots, mark: int, restless: int, limit: int) -> int:
        """Run the three stages, and return how many pairs they found; past `limit`, they stop early."""
        store, sheet = self.store, self.sheet
        self.write_tickets(changed)
        resting = self.resting_shelves()
        sheet.paired = self.sorter is not None
        joined = self.join_resting(mark, resting, max(restless, sheet.active)) if sheet.paired else num.low32(0)
        sheet.resting = resting ^ joined if sheet.paired else store.shelves.used
        sheet.changed, sheet.index = mark, store.index
        for tester in self.testers:
            tester.start_frame(limit)
        if sheet.active == 0:
            return 0
        if self.sorter is not None:
            self.sorter.pair_up(sheet, self.team(sheet.count // TICKETS_A_THREAD, limit))
        if sheet.resting:
            store.sync(mark if sheet.paired else 0, joined)
            store.index.expect(sheet.resting, sheet.active)
            sorter.run(sheet, self.team(sheet.active // SEARCHES_A_THREAD, limit), passes.SEARCH)
        found = 0
        for tester in self.testers:
            found += tester.pairs.count
        return found

    def team(self, wanted: int, limit: int) -> list[Any]:
        size = max(1, min(wanted, self.threads))
        while len(self.testers) < size:
            tester = Tester(self.sheet, len(self.testers), self.store)
            tester.start_frame(limit)
            self.testers.append(tester)
        self.sheet.lane_count = size
        return self.testers[:size]

    def write_tickets(self, changed: Slots) -> int:
        slots, shelves = memory.ints(changed.block, 0), memory.octets(self.store.field.shelves, 0)
        tickets = memory.words(self.sheet.tickets, changed.count + 1)
        count = 0
        for k in range(changed.count):
            slot = num.second(slots[k])
            shelf = num.second(shelves[slot])
            tickets[count] = slot | shelf << cells.SHELF_SHIFT | cells.ACTIVE | cells.LEADING
            count += shelf != 0
        self.sheet.count = self.sheet.active = count
        return 0

    def resting_shelves(self) -> int:
        """Return the shelves that hold a collider with no ticket, which one with a ticket could pair with."""
        store = self.store
        resting = wanted = num.low32(0)
        if self.sheet.active == store.shelves.total:
            return resting
        tally, tickets = memory.ints(self.tally, cells.SHELVES), memory.words(self.sheet.tickets, 0)
        for shelf in range(cells.SHELVES):
            tally[shelf] = store.shelves.count(shelf)
        for k in range(self.sheet.active):
            tally[tickets[k] >> cells.SHELF_SHIFT & (cells.SHELVES - 1)] -= 1
        for shelf in range(1, cells.SHELVES):
            if tally[shelf]:
                resting |= num.bit(shelf)
            if tally[shelf] < store.shelves.count(shelf):
                wanted |= memory.words(store.field.partners, 0)[shelf]
        return resting & wanted

    def join_resting(self, mark: int, resting: int, restless: int) -> int:
        """Give tickets to a shelf's resting colliders where sorting them is cheaper than searching for them."""
        store, sheet = self.store, self.sheet
        joined = num.low32(0)
        if resting == 0 or store.field.count > 16 * restless:
            return joined
        tally, extra = memory.ints(self.tally, 0), 0
        for shelf in range(1, cells.SHELVES):
            if resting & num.bit(shelf) and extra + tally[shelf] <= 2 * restless:
                joined |= num.bit(shelf)
                extra += tally[shelf]
        tickets = memory.words(sheet.tickets, sheet.count + extra)
        marks, shelves = memory.octets(store.marks, 0), memory.octets(store.field.shelves, 0)
        for slot in range(store.field.count if joined else 0):
            if joined & num.bit(shelves[slot]) and not marks[slot] & mark:
                tickets[sheet.count] = slot | num.second(shelves[slot]) << cells.SHELF_SHIFT
                sheet.count += 1
        return joined

    def gather(self, found: int) -> int:
        pairs = memory.keys(self.pairs.block, found)
        count = self.box_pairs = self.circle_pairs = 0
        for tester in self.testers:
            own = memory.keys(tester.pairs.block, 0)
            for k in range(tester.pairs.count):
                pairs[count + k] = own[k]
            count += tester.pairs.count
            self.box_pairs += tester.box_pairs
            self.circle_pairs += tester.circle_pairs
        self.pairs.count = count
        return self.pairs.sort(self.store.field.count, self.spare)

    def piled_past(self, limit: int) -> bool:
        """Say whether the colliders on one point of the latest pair alone make more pairs than `limit`."""
        for tester in self.testers:
            count = tester.pairs.count
            if count and lower_bound.pairs_near(self.store, memory.keys(tester.pairs.block, 0)[count - 1]) > limit:
                return True
        return False

    def check_limit(self, count: int) -> int:
        if count > self.max_pairs:
            raise LimitError(
                f"more than max_pairs={self.max_pairs} pairs overlap; spread the colliders out, "
                "use layers and masks to keep apart those that need not pair, or raise max_pairs"
            )
        return 0
