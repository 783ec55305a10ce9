# cython: nonecheck=False
"""Finds the members of a crowd that are near each other, whatever their filters, with a counting-sort grid."""

import math

from ..._native import memory, num, runtime, vec
from ..._native.keys import Keys
from ..._native.runtime import Block

# Without limits, a heap on one spot would take quadratic time and memory. From each cell, a member takes this many
# that are near it, and then as many again that overlap it.
MOST_A_CELL = 10


class CrowdPairs:
    def __init__(self) -> None:
        self.found = Keys()
        self.waiting, self.cells, self.starts, self.order, self.circles = Block(), Block(), Block(), Block(), Block()
        self.size = self.stride = 0  # the grid wraps: cell (x, y) is `x + y * stride`, modulo `size`
        self.scale, self.margin, self.room = 1.0, 0.0, 0  # more than `room` in a cell cannot all be apart
        self.complete, self.most = False, 0

    def find(self, centers: list[complex], radii: list[float], count: int, margin: float) -> int:
        """List the pairs of circles within `margin` of each other, but only some of those in a heap."""
        self.complete = False
        return self.list_pairs(centers, radii, count, margin)

    def find_all(self, centers: list[complex], radii: list[float], count: int, most: int) -> bool:
        """List every pair of circles that touch, or stop and return False once there are more than `most`."""
        self.complete, self.most = True, most
        self.list_pairs(centers, radii, count, 0.0)
        return self.found.count <= most

    def list_pairs(self, centers: list[complex], radii: list[float], count: int, margin: float) -> int:
        """Each round grids all but the largest circles. Those search that grid, and wait for a coarser one."""
        waiting = memory.ints(self.waiting, count)
        for k in range(count):
            waiting[k] = k
        self.found.count = 0
        while count > 1:
            total, small, widest, least = 0.0, 0, 0.0, math.inf
            for k in range(count):
                total += radii[waiting[k]]
            large = 0
            for k in range(count):
                member = waiting[k]
                if radii[member] * count > 2 * total:
                    waiting[k], waiting[large] = waiting[large], member
                    large += 1
                else:
                    small, widest, least = small + 1, max(widest, radii[member]), min(least, radii[member])
            self.sort(centers, radii, large, small, max(2 * widest + margin, 1e-30))
            across = 1 / max(least * self.scale, 1e-4)
            self.margin, self.room = margin, max(8 * MOST_A_CELL, num.whole(across * across))
            cells, order = memory.ints(self.cells, 0), memory.ints(self.order, 0)
            starts = memory.ints(self.starts, 0)
            for k in range(small):
                member = order[k]
                center, reach, cell = centers[member], radii[member] + margin, cells[member]
                self.scan(member, center, reach, k + 1, starts[min(cell + 2, self.size)], 2)
                if cell + 1 == self.size:
                    self.scan(member, center, reach, 0, starts[1], 1)
                self.scan_cells(member, center, reach, (cell + self.stride - 1) & (self.size - 1), 3)
                if k & 0xFF == 0xFF:
                    runtime.poll()
            for k in range(large):
                self.search(waiting[k], centers[waiting[k]], radii[waiting[k]] + margin, widest)
                runtime.poll()
            count = large
        return 0

    def cell_of(self, x: float, y: float) -> int:
        mask = self.size - 1
        return ((num.floor(x * self.scale) & mask) + (num.floor(y * self.scale) & mask) * self.stride) & mask

    def sort(self, centers: list[complex], radii: list[float], first: int, count: int, side: float) -> int:
        """Put `count` waiting members, from `first` on, in order of cell."""
        self.size, self.scale = 64, 1 / side
        while self.size < 2 * count:
            self.size *= 2
        self.stride = num.whole(math.sqrt(self.size)) | 1
        waiting, starts = memory.ints(self.waiting, 0), memory.ints(self.starts, self.size + 2)
        order, circles, last = memory.ints(self.order, count), memory.doubles(self.circles, 3 * count), 0
        for k in range(first, first + count):
            last = max(last, waiting[k])
        cells = memory.ints(self.cells, last + 1)
        for k in range(self.size + 2):
            starts[k] = 0
        for k in range(first, first + count):
            member = waiting[k]
            cells[member] = self.cell_of(centers[member].real, centers[member].imag)
            starts[cells[member] + 2] += 1
        for k in range(self.size):
            starts[k + 2] += starts[k + 1]
        for k in range(first, first + count):
            member = waiting[k]
            place = starts[cells[member] + 1]
            starts[cells[member] + 1], order[place] = place + 1, member
            circles[3 * place], circles[3 * place + 1] = centers[member].real, centers[member].imag
            circles[3 * place + 2] = radii[member]
        return 0

    def search(self, member: int, center: complex, reach: float, widest: float) -> int:
        """Pair a large circle with those in the grid."""
        span = 2 * (reach + widest) * self.scale + 2
        if span >= min(self.stride, self.size // self.stride):  # its rows would wrap onto each other
            return self.scan_cells(member, center, reach, 0, self.size)
        corner = self.cell_of(center.real - reach - widest, center.imag - reach - widest)
        for row in range(num.whole(span)):
            self.scan_cells(member, center, reach, (corner + row * self.stride) & (self.size - 1), num.whole(span))
        return 0

    def scan_cells(self, member: int, center: complex, reach: float, first: int, cells: int) -> int:
        starts = memory.ints(self.starts, 0)
        self.scan(member, center, reach, starts[first], starts[min(first + cells, self.size)], cells)
        if first + cells > self.size:
            self.scan(member, center, reach, 0, starts[first + cells - self.size], cells)
        return 0

    def scan(self, member: int, center: complex, reach: float, start: int, end: int, cells: int) -> int:
        """Pair a circle with those from `start` to `end` in the sorted order, which lie in so many cells."""
        if start == end or (self.complete and self.found.count > self.most):
            return 0
        if self.complete or end - start <= MOST_A_CELL * cells:
            return self.take(member, center, reach, start, end, end - start)
        if (end - start) // cells > self.room:
            end = start + self.room * cells
        start = self.take(member, center, reach, start, end, MOST_A_CELL * cells)
        return self.take(member, center, reach - self.margin, start, end, MOST_A_CELL * cells)

    def take(self, member: int, center: complex, reach: float, start: int, end: int, most: int) -> int:
        """List at most `most` pairs. Returns where in the order it stopped."""
        count, order, circles = self.found.count, memory.ints(self.order, 0), memory.doubles(self.circles, 0)
        limit = count + most
        found = memory.keys(self.found.block, limit)
        while start < end and count < limit:
            found[count] = num.pair(member, order[start])
            count += vec.within(
                center, vec.of(circles[3 * start], circles[3 * start + 1]), reach + circles[3 * start + 2]
            )
            start += 1
        self.found.count = count
        return start
