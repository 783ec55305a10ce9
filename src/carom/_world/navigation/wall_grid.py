# cython: nonecheck=False
"""Lists the walls by cell. The cells at the border reach outward without end. The layout never changes an answer."""

import math

from ..._geometry.bodies import poses
from ..._native import memory, num, vec
from ..._native.keys import Slots
from ..._native.runtime import Block
from . import graph_rows, walls

CELLS_PER_WALL = 2.0


class WallGrid:
    def __init__(self) -> None:
        self.walls, self.cells, self.entries = Block(), Block(), Block()
        self.wall_rows = walls.walls(self.walls, 0)
        self.listed, self.near = Slots(), Slots()  # the cells of the last `cover`, and the walls of the last `gather`
        self.clock = self.stamp = 0  # `clock` counts edits
        self.lay_out([], 1.0)

    def lay_out(self, points: list[complex], least_size: float) -> int:
        """Empty the grid, and fit it to the ends of the walls. A few that lie far out do not stretch it."""
        left, right = bulk_of([point.real for point in points])
        top, bottom = bulk_of([point.imag for point in points])
        width, height, count = right - left, bottom - top, CELLS_PER_WALL * (len(points) // 2 + 1)
        self.size = max(math.sqrt(width * height / count), (width + height) / count, least_size, 1e-60)
        self.origin, self.inverse = vec.of(left - self.size, top - self.size), 1 / self.size
        self.columns, self.rows = num.whole(width / self.size) + 3, num.whole(height / self.size) + 3
        self.cells = Block()
        self.cell_rows = graph_rows.cells(self.cells, self.columns * self.rows)
        self.entry_count, self.spare_entry, self.blocker = 1, 0, -1
        self.clock += 1
        self.laid_out = self.clock
        return 0

    def cell(self, index: int) -> graph_rows.Cell:
        return graph_rows.cell_of(self.cell_rows, index)

    def wall(self, index: int) -> walls.Wall:
        return walls.wall_of(self.wall_rows, index)

    def new_wall(self, index: int) -> walls.Wall:
        self.wall_rows = walls.walls(self.walls, index + 1)
        return self.wall(index)

    def near_wall(self, index: int) -> walls.Wall:
        return self.wall(memory.ints(self.near.block, 0)[index])

    def holds(self, point: complex) -> bool:
        at = vec.scale(point - self.origin, self.inverse)
        return 0 <= at.real <= self.columns and 0 <= at.imag <= self.rows

    def cell_at(self, point: complex) -> int:
        at = vec.scale(point - self.origin, self.inverse)
        return clamped(at.imag, self.rows) * self.columns + clamped(at.real, self.columns)

    def is_at_border(self, index: int) -> bool:
        return not (0 < index % self.columns < self.columns - 1 and 0 < index // self.columns < self.rows - 1)

    def middle_of(self, index: int) -> complex:
        return vec.along(self.origin, vec.of(index % self.columns + 0.5, index // self.columns + 0.5), self.size)

    def beam(self, origin: complex, ahead: complex, length: float, pad: float, slope: float) -> graph_rows.Beam:
        pad = (pad + poses.PADDING * (vec.largest(origin) + vec.largest(self.origin) + pad)) * self.inverse + 1e-6
        at = vec.scale(origin - self.origin, self.inverse)
        return graph_rows.beam(at, ahead, length * self.inverse, pad, slope + poses.PADDING)

    def rows_of(self, beam: graph_rows.Beam) -> graph_rows.Run:
        return run_of(beam.origin.imag, beam.ahead.imag, beam, 0.0, beam.length, self.rows)

    def columns_of(self, beam: graph_rows.Beam, row: int) -> graph_rows.Run:
        start, end = 0.0, beam.length
        up, down = beam.ahead.imag + beam.slope, beam.ahead.imag - beam.slope
        if row > 0 and up != 0:
            along = (row - beam.origin.imag - beam.pad) / up
            start, end = (max(start, along), end) if up > 0 else (start, min(end, along))
        if row < self.rows - 1 and down != 0:
            along = (row + 1 - beam.origin.imag + beam.pad) / down
            start, end = (start, min(end, along)) if down > 0 else (max(start, along), end)
        return run_of(beam.origin.real, beam.ahead.real, beam, min(start, end), end, self.columns)

    def cover(self, beam: graph_rows.Beam) -> list[int]:
        """List the cells that a beam meets."""
        self.listed.count = 0
        rows = self.rows_of(beam)
        for row in range(min(rows.first, rows.stop + 1), max(rows.first + 1, rows.stop)):
            run = self.columns_of(beam, row)
            for column in range(min(run.first, run.stop + 1), max(run.first + 1, run.stop)):
                self.listed.add(row * self.columns + column)
        return memory.ints(self.listed.block, 0)

    def cover_wall(self, index: int) -> list[int]:
        wall = self.wall(index)
        return self.cover(self.beam(wall.start, wall.axis, wall.length, wall.radius, 0.0))

    def insert(self, index: int) -> int:
        listed = self.cover_wall(index)
        for k in range(self.listed.count):
            number, cell = self.spare_entry if self.spare_entry else self.entry_count, self.cell(listed[k])
            entry = graph_rows.entry(self.entries, number)
            self.spare_entry = entry.following if self.spare_entry else 0
            self.entry_count = max(self.entry_count, number + 1)
            entry.wall, entry.following = index, cell.walls
            cell.walls, cell.edited = number, self.clock
        return 0

    def remove(self, index: int) -> int:
        listed, entries = self.cover_wall(index), graph_rows.entries(self.entries, 0)
        for k in range(self.listed.count):
            cell = self.cell(listed[k])
            number = first = cell.walls
            while entries[number].wall != index:
                number = entries[number].following
            entries[number].wall = entries[first].wall
            cell.walls, cell.edited = entries[first].following, self.clock
            entries[first].following, self.spare_entry = self.spare_entry, first
        self.blocker = -1
        return 0

    def gather(self, beam: graph_rows.Beam) -> list[int]:
        """List in `near` the walls in the cells that a beam meets."""
        listed = self.cover(beam)
        self.begin_gathering()
        for k in range(self.listed.count):
            self.gather_cell(listed[k])
        return memory.ints(self.near.block, 0)

    def gather_around(self, point: complex, reach: float) -> list[int]:
        return self.gather(self.beam(point, vec.of(1.0, 0.0), 0.0, reach, 0.0))

    def begin_gathering(self) -> None:
        self.near.count = 0
        self.stamp += 1

    def gather_cell(self, index: int) -> int:
        entries, number = graph_rows.entries(self.entries, 0), self.cell(index).walls
        while number:
            wall = self.wall(entries[number].wall)
            if wall.seen != self.stamp:
                wall.seen = self.stamp
                self.near.add(entries[number].wall)
            number = entries[number].following
        return 0

    def is_covered(self, point: complex, slop: float) -> bool:
        entries, number = graph_rows.entries(self.entries, 0), self.cell(self.cell_at(point)).walls
        while number and not walls.covers(self.wall(entries[number].wall), point, slop):
            number = entries[number].following
        return number != 0

    def is_free(self, point: complex) -> bool:
        return not self.is_covered(point, poses.SLOP * vec.largest(point))

    def cast(self, origin: complex, ahead: complex, length: float, slop: float) -> int:
        """Return a wall that a segment enters, from among the first; or -1."""
        beam, entries = self.beam(origin, ahead, length, 0.0, 0.0), graph_rows.entries(self.entries, 0)
        rows = self.rows_of(beam)
        row = rows.first
        while row != rows.stop:
            run = self.columns_of(beam, row)
            column = run.first
            while column != run.stop:
                number = self.cell(row * self.columns + column).walls
                while number:
                    if walls.depth_along(self.wall(entries[number].wall), origin, ahead, length, slop) >= 0:
                        return entries[number].wall
                    number = entries[number].following
                column += run.step
            row += rows.step
        return -1

    def is_clear(self, origin: complex, ahead: complex, length: float) -> bool:
        slop = slop_along(origin, length)
        # Segments that are tested in turn lie side by side, so one wall tends to block many.
        if self.blocker >= 0 and walls.depth_along(self.wall(self.blocker), origin, ahead, length, slop) >= 0:
            return False
        found = self.cast(origin, ahead, length, slop)
        if found >= 0:
            self.blocker = found
        return found < 0

    def is_clear_between(self, start: complex, end: complex) -> bool:
        return self.is_clear(start, vec.unit(end - start), vec.length(end - start))


def slop_along(origin: complex, length: float) -> float:
    return poses.SLOP * (vec.largest(origin) + length)


def bulk_of(values: list[float]) -> tuple[float, float]:
    values.sort()
    if not values:
        return 0.0, 0.0
    low, high = values[len(values) // 16], values[len(values) - 1 - len(values) // 16]
    return max(values[0], low - (high - low) / 2), min(values[len(values) - 1], high + (high - low) / 2)


def clamped(at: float, count: int) -> int:
    return num.whole(max(0.0, min(count - 1.0, at)))


def run_of(origin: float, ahead: float, beam: graph_rows.Beam, start: float, end: float, count: int) -> graph_rows.Run:
    """Return the rows or columns that a stretch of a beam meets, in the order that it meets them."""
    low = clamped(origin - beam.pad + min((ahead - beam.slope) * start, (ahead - beam.slope) * end), count)
    high = clamped(origin + beam.pad + max((ahead + beam.slope) * start, (ahead + beam.slope) * end), count)
    return graph_rows.run(low, high + 1, 1) if ahead >= 0 else graph_rows.run(high, low - 1, -1)
