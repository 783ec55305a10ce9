"""Drives the workers through a frame's counting sort, and sizes its cells from what the last one found.

Boxes too large for the cells wait for a later round with coarser cells, where only their pairs are reported.
"""

import math
from typing import Any

from ..._native import boxes, memory, num, thread_pool
from ..._native.runtime import Block, Task
from ..proxies import proxy, sampling
from . import passes
from .layout import FrameGrid
from .passes import Worker

FEW = 16  # so few keys are simply all compared
RELEASE_GIL = 2000  # keys; below this a phase is over before another thread could start
MOST_CROWDING = 48.0  # entries that the average entry shares its cell with


class Sorter:
    def __init__(self, cell_size: float, fewest: float, most: float) -> None:
        self.fixed = cell_size  # 0 to size the cells toward `fewest` to `most` entries each
        self.fewest, self.most = fewest, most
        self.cell = self.round_cell = cell_size  # of the first round, and of the latest
        self.least = 0.0  # smaller cells have made too many entries
        self.occupancy = self.crowding = 0.0
        self.occupied = self.patience = self.laid_out = 0
        self.room, self.large = Block(), Block()

    def sort(self, grid: FrameGrid, workers: list[Worker], first: bool) -> bool:
        """Sort the keys for the first round or the next, and start the workers' match. Returns False after the last."""
        source = passes.COMPARE if grid.count <= FEW else passes.MATCH
        if first and grid.count <= FEW:
            self.occupancy = self.occupancy or grid.count
        elif first:
            self.round_cell = self.first_round(grid, workers)
        else:
            count = 0 if grid.count <= FEW else self.promote(grid, workers)
            if count == 0:
                return False
            box, occupancy = boxes.boxes(grid.proxies.boxes, 0), self.occupancy
            size = sampling.typical_size(box, memory.words(self.large, 0), count, self.room)
            self.round_cell = self.count_entries(grid, workers, max(self.round_cell * 8, size / 4))
            self.occupancy = occupancy
        for worker in workers:  # side by side they would fight over the same cache lines
            if source == passes.MATCH:
                run(grid, [worker], passes.SCATTER)
        for worker in workers:
            worker.start_match(source)
        return True

    def first_round(self, grid: FrameGrid, workers: list[Worker]) -> float:
        box, keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.keys, 0)
        if self.fixed > 0:
            self.lay_out(grid)
            return self.count_entries(grid, workers, self.fixed)
        if grid.thinned and self.laid_out:  # the cells suit the whole crowd, which will soon be back
            occupancy, cell = self.occupancy, self.count_entries(grid, workers, self.cell)
            self.occupancy = occupancy
            if self.crowding < 8 * MOST_CROWDING:
                return cell
        if not self.laid_out // 2 < grid.count < 2 * self.laid_out:
            spacing = sampling.typical_spacing(box, keys, grid.count, self.room)
            self.cell = max(spacing * math.sqrt(self.fewest), sampling.typical_size(box, keys, grid.count, self.room))
            self.patience = 0
            self.lay_out(grid)
        self.least *= 0.99
        self.patience = max(0, self.patience - 1)
        tries = 0
        while True:
            asked = self.cell
            self.cell = self.count_entries(grid, workers, asked)
            if self.cell > asked:
                self.least = self.cell
            better = self.better_cell(grid)
            if better == self.cell or (self.patience and self.crowding < 8 * MOST_CROWDING):
                return self.cell
            tries += 1
            if tries == 8:
                self.patience = 60  # no size suits, so stop trying every frame
                return self.cell
            self.cell = better
            self.lay_out(grid)

    def better_cell(self, grid: FrameGrid) -> float:
        target = math.sqrt(self.fewest * self.most)
        crowding = max(MOST_CROWDING, 2 * self.most)
        factor = 1.0
        if self.occupancy > self.most or self.crowding > crowding:
            factor = math.sqrt(min(target / self.occupancy, 0.6 * crowding / self.crowding))
        elif self.occupancy < self.fewest and self.occupied > 2:
            factor = max(1.0, math.sqrt(min(target / max(self.occupancy - 0.7, 0.1), 0.6 * crowding / self.crowding)))
        if 0.95 < factor < 1.05:
            return self.cell
        box, keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.keys, 0)
        # Cells smaller than the boxes only multiply the entries.
        better = max(self.cell * factor, self.least, sampling.typical_size(box, keys, grid.count, self.room))
        return self.cell if 0.95 < better / self.cell < 1.05 else better

    def lay_out(self, grid: FrameGrid) -> int:
        """Wrap the plane onto a table of buckets, so that no two cells near each other share one."""
        self.laid_out = grid.count
        buckets = 512
        while buckets * max(1.0, self.fewest) < 1.5 * grid.count and buckets < 1 << 24:
            buckets *= 2
        widest = min(32, num.floor(math.sqrt(buckets)) // 2 - 1)
        box, keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.keys, 0)
        columns = sampling.typical_width(box, keys, grid.count, self.room) / self.cell
        stride = num.floor(min(columns, 1e6)) % buckets + 2 * widest + 1
        tries = 0
        while not keeps_apart(stride, buckets, 2 * widest):
            tries += 1
            stride = stride + 7 if tries < 64 else 2 * widest + 1
        grid.buckets, grid.widest, grid.stride = buckets, widest, stride
        return 0

    def count_entries(self, grid: FrameGrid, workers: list[Worker], cell: float) -> float:
        """Count each bucket's entries and make room for them. Returns the cell size, enlarged if it had to be."""
        width = grid.buckets + 1
        tallies = memory.words(grid.tallies, width * len(workers))
        while True:
            grid.scale = 128 / cell
            run(grid, workers, passes.LOCATE)
            if not any_overfull(workers):
                break
            cell *= 2
        starts = memory.words(grid.starts, width + 1)
        total = occupied = 0
        squares = num.wide(0)
        end = width * len(workers)
        for bucket in range(width):
            starts[bucket] = first = total
            total += tallies[bucket]
            tallies[bucket] = first
            cursor = bucket + width
            while cursor < end:
                here = tallies[cursor]
                tallies[cursor] = total
                total += here
                cursor += width
            if bucket + 1 < width:
                occupied += total > first
                squares += num.wide(total - first) * (total - first)
        entries = max(1.0, starts[grid.buckets])
        self.occupied, self.occupancy, self.crowding = occupied, entries / max(1, occupied), max(1.0, squares / entries)
        memory.words(grid.codes, total + 32)
        memory.words(grid.owners, total)
        return cell

    def promote(self, grid: FrameGrid, workers: list[Worker]) -> int:
        """Make the boxes that were too large the leading ones, and return how many there are."""
        keys = memory.words(grid.keys, 0)
        count = 0
        for worker in workers:
            count += worker.large.count
        if count == 0:
            return 0
        for k in range(grid.count):
            keys[k] &= proxy.LEADING - 1
        large = memory.words(self.large, count)
        count = 0
        for worker in workers:
            places = memory.keys(worker.large.block, 0)
            for k in range(worker.large.count):
                keys[places[k]] |= proxy.LEADING
                large[count] = keys[places[k]]
                count += 1
        return count


def any_overfull(workers: list[Worker]) -> bool:
    overfull = False
    for worker in workers:
        overfull |= worker.overfull
    return overfull


def keeps_apart(stride: int, buckets: int, distance: int) -> bool:
    row = 1
    while row <= distance and distance < num.wide(row) * stride % buckets < buckets - distance:
        row += 1
    return row > distance


def run(grid: FrameGrid, tasks: list[Any], part: int) -> int:
    if grid.count >= RELEASE_GIL or len(tasks) > 1:
        thread_pool.run(tasks, part)
        return 0
    task: Task = tasks[0]
    return task.run(part)
