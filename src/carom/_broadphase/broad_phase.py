"""Finds the candidates: the pairs of proxies whose boxes overlap, and of which at least one has changed.

Changed proxies are paired among themselves by the frame grid, and against resting ones through the index. Brute force
has no frame grid, and searches once for each changed proxy. So does the quadtree while they are few.
"""

from __future__ import annotations

from typing import Any

from .._native import num
from .._native.keys import Slots
from .._native.runtime import Block
from .frame_grid.layout import FrameGrid
from .frame_grid.passes import Worker
from .frame_grid.sorter import Sorter
from .indexes.hash_grid import HashGrid
from .indexes.index import Index
from .indexes.quadtree import Tree
from .options import Grid, Quadtree
from .proxies.proxy_array import ProxyArray

AUTO_BRUTE = 24  # "auto" compares everything until a world has more colliders than this
PROXIES_A_THREAD = 8000  # with fewer, waking a thread costs more than it saves
SEARCHES_A_THREAD = 2000
TREE_MOVES = 255  # so many changed proxies are simply moved in the quadtree, which keeps it ready for queries


class BroadPhase:
    def __init__(self, proxies: ProxyArray) -> None:
        self.proxies, self.index, self.grid = proxies, Index(proxies), FrameGrid(proxies)
        self.sorter: Sorter | None = None
        self.workers: list[Any] = []
        self.name, self.undecided = "brute", False  # undecided: the choice is "auto", and still brute force
        self.gridded = False  # the search in hand, or the last, uses the frame grid
        self.sorting = self.first = False  # it has rounds of the frame grid to come; none is done
        self.searched = self.joined = 0  # its groups to search in the index, and those that the frame grid took over

    def choose(self, choice: Any) -> int:
        """Switch to the index that a user has named. It starts empty."""
        name = "grid" if isinstance(choice, Grid) else "quadtree" if isinstance(choice, Quadtree) else str(choice)
        sorting = None
        if name == "grid":
            grid = choice if isinstance(choice, Grid) else Grid()
            cell_size = max(grid.cell_size, 1e-60) if grid.cell_size else 0.0
            index: Index = HashGrid(self.proxies, cell_size)
            sorting = Sorter(cell_size, *grid.occupancy)
        elif name == "quadtree":
            tree = choice if isinstance(choice, Quadtree) else Quadtree()
            index = Tree(self.proxies, min(tree.capacity, 1 << 28), min(tree.max_depth, 100))
            sorting = Sorter(0.0, *Grid().occupancy)
        else:
            index = Index(self.proxies)
        self.index, self.sorter, self.gridded = index, sorting, name == "grid"
        self.undecided, self.name = name == "auto", "brute" if name == "auto" else name
        return 0

    def has_outgrown_brute_force(self, count: int) -> bool:
        return self.undecided and count > AUTO_BRUTE

    def occupancy(self) -> float:
        return self.sorter.occupancy if self.sorter is not None and self.gridded else self.index.occupancy()

    def cell_size(self) -> float:
        return (
            0.0
            if self.sorter is None or self.name != "grid"
            else self.sorter.cell or self.index.stride(self.proxies.used)
        )

    def begin(self, changed: Slots, marks: Block, mark: int, moving: int) -> int:
        """Start a search. The `changed` slots, and only they, have `mark` in `marks`; `moving` counts all that move.

        The caller then brings the index up to date for the `searched` groups, and asks for the rounds.
        """
        resting = self.grid.activate(changed, marks, mark)
        self.gridded = self.name == "grid" or (self.name == "quadtree" and self.grid.active > TREE_MOVES)
        self.sorting = self.first = self.gridded and self.grid.active > 0
        self.joined = self.grid.join_resting(resting, max(moving, self.grid.active)) if self.sorting else num.low32(0)
        self.searched = resting ^ self.joined if self.sorting else self.proxies.used if self.grid.active else 0
        return 0

    def next_round(self, threads: int) -> int:
        """Get some of `workers` ready to give candidates, and return how many; 0 at the end of the search."""
        if self.sorting and self.sorter is not None:
            team = self.team(min(threads, self.grid.count // PROXIES_A_THREAD))
            self.sorting, self.first = self.sorter.sort(self.grid, team, self.first), False
            if self.sorting:
                return len(team)
        if self.searched == 0:
            return 0
        self.index.expect(self.searched, self.grid.active)
        if self.gridded:
            self.grid.map_resting(self.searched, self.index.updated)
            self.index.updated = 0
        team = self.team(min(threads, self.grid.active // SEARCHES_A_THREAD))
        for worker in team:
            worker.start_search(self.index, self.searched, self.gridded)
        self.searched = 0
        return len(team)

    def team(self, size: int) -> list[Any]:
        size = max(1, size)
        while len(self.workers) < size:
            self.workers.append(Worker(self.grid, len(self.workers)))
        for worker in self.workers:
            worker.share_among(size)
        return self.workers[:size]
