"""Where the cells of a tile map lie, and how they are shared out among chunks."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from .._shapes.base import Shape
from .._shapes.composites import Compound
from .._shapes.rectangles import AABB
from .._shapes.solid import Solid
from . import merging
from .rows import SOLID

Cell: TypeAlias = tuple[int, int]
_EDGE = 1e-9  # of a cell; a point so near a border lies on it, as does one within...
_ROUNDING = 2.0**-44  # ...this part of its own coordinates


class Lattice(NamedTuple):
    """A chunk is named by its first cell. Row 0 is the top one, whichever way y points."""

    columns: int
    rows: int
    width: float
    height: float
    y_up: bool
    chunk_columns: int
    chunk_rows: int

    def chunk_of(self, column: int, row: int) -> Cell:
        return column - column % self.chunk_columns, row - row % self.chunk_rows

    def box(self, column: int, row: int, across: int = 1, down: int = 1) -> AABB:
        y = self.rows - row - down if self.y_up else row
        return AABB._unchecked(
            column * self.width, y * self.height, (column + across) * self.width, (y + down) * self.height
        )

    def shape_of(self, chunk: Cell, lines: list[str]) -> Shape | None:
        """Merge the solid cells of a chunk, given as a line of codes for each of its rows."""
        found = merging.blocks([(row, chunk[0], line) for row, line in enumerate(lines, chunk[1])])
        boxes = [self.box(*found[k + 1 : k + 5]) for k in range(0, len(found), 5)]
        return Compound(boxes) if len(boxes) > 1 else boxes[0] if boxes else None

    def shapes_of(self, lines: list[str]) -> dict[Cell, Shape]:
        """Merge every chunk of a whole map, and leave out those that are open."""
        shapes, across, down = {}, self.chunk_columns, self.chunk_rows
        for row in range(0, len(lines), down):
            band = lines[row : row + down]
            for column in range(0, max(map(len, band)), across):
                if shape := self.shape_of((column, row), [line[column : column + across] for line in band]):
                    shapes[column, row] = shape
        return shapes

    def lines_of(self, chunk: Cell, shape: Shape | None) -> list[str]:
        """Undo `shape_of`."""
        _, rows, width, height, y_up, across, down = self
        (column, row), lines = chunk, [merging.EMPTY * across] * down
        for part in shape.shapes if isinstance(shape, Compound) else () if shape is None else (shape,):
            x, y, wide, tall = (part if isinstance(part, AABB) else part.bounds).xywh
            left, right = round(x / width) - column, round((x + wide) / width) - column
            top, bottom = round(y / height), round((y + tall) / height)
            top, bottom = (rows - bottom - row, rows - top - row) if y_up else (top - row, bottom - row)
            if 0 <= left < right <= across and 0 <= top < bottom <= down:  # unless the game has replaced the shape
                run = SOLID * (right - left)
                for k in range(top, bottom):
                    lines[k] = lines[k][:left] + run + lines[k][right:]
        return lines

    def cells_at(self, point: complex) -> list[Cell]:
        """Return the cells that hold a point: up to four, if it lies on a border. The farthest from (0, 0) is first."""
        columns, ys = _around(point.real, self.width, self.columns), _around(point.imag, self.height, self.rows)
        return [(column, self.rows - 1 - y if self.y_up else y) for y in ys for column in columns]

    def chunks_under(self, shape: Solid) -> Iterator[Cell]:
        """Yield the chunks that a shape overlaps, by halving the map, so that a long thin shape meets few."""
        blocks = [(0, 0, self.columns, self.rows)]
        while blocks:
            column, row, across, down = blocks.pop()
            if not shape.overlaps(self.box(column, row, across, down)):
                continue
            wide, tall = -(-across // self.chunk_columns), -(-down // self.chunk_rows)
            if wide > max(tall, 1):
                half = wide // 2 * self.chunk_columns
                blocks += (column, row, half, down), (column + half, row, across - half, down)
            elif tall > 1:
                half = tall // 2 * self.chunk_rows
                blocks += (column, row, across, half), (column, row + half, across, down - half)
            else:
                yield column, row

    def cells_near(self, chunk: Cell, box: AABB) -> Iterator[Cell]:
        """Yield the cells of a chunk that a box may overlap."""
        xs = _span(box.x, box.x + box.width, self.width, self.columns)
        ys = _span(box.y, box.y + box.height, self.height, self.rows)
        rows = range(self.rows - ys.stop, self.rows - ys.start) if self.y_up else ys
        for row in range(max(rows.start, chunk[1]), min(rows.stop, chunk[1] + self.chunk_rows)):
            for column in range(max(xs.start, chunk[0]), min(xs.stop, chunk[0] + self.chunk_columns)):
                yield column, row


def _span(low: float, high: float, size: float, count: int) -> range:
    """Return the cells along one axis that a stretch touches."""
    margin = _EDGE * size + _ROUNDING * max(abs(low), abs(high))
    first, last = (math.floor(max(-1.0, min(end / size, count))) for end in (low - margin, high + margin))
    return range(max(first, 0), min(last + 1, count))


def _around(place: float, size: float, count: int) -> range:
    return _span(place, place, size, count)[::-1]
