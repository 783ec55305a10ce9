"""The shapes of a tile layer.

Tiles that give the same shapes get the same one-character mark, the marks are merged into blocks, and blocks of one
size share their shapes.
"""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter

from .._shapes.base import Shape
from .._shapes.polygon import Polygon
from .._shapes.rectangles import AABB
from .._tiles.merging import EMPTY, blocks
from . import _loops
from ._cells import Chunk
from ._figures import box_shape
from ._grids import Grid
from ._level import Item, Source
from ._library import Numbering
from ._limits import Budget
from ._node import LARGEST, Node
from ._placing import has_body, picture, tile_parts, whole_tile
from ._records import FLIPS, Tile

Line = tuple[int, int, str]
Stamp = tuple[Source, float, float]  # a shape, and its offset from a block's first cell

_MOST_TILES = 1_000_000  # there are no more characters to mark them with


class Palette:
    """The mark of each tile number in one layer, and the shapes that each mark stands for."""

    def __init__(
        self, layer: Node, visible: bool, solid: bool, grid: Grid, numbering: Numbering, budget: Budget
    ) -> None:
        self.layer, self.visible, self.solid = layer, visible, solid
        self.grid, self.numbering, self.budget = grid, numbering, budget
        self.cell = grid.block(1, 1)
        self.parts: dict[str, list[Source]] = {}
        self.by_gid: dict[int, str] = {}
        self.by_tile: dict[tuple[int, int], str] = {}
        self.by_look: dict[object, str] = {(): EMPTY}

    def learn(self, gid: int) -> str:
        if len(self.by_gid) >= _MOST_TILES:
            raise self.layer.fault(f"it passes the limit of {_MOST_TILES:,} different tiles")
        mark = EMPTY
        if gid & ~FLIPS:
            tile = self.numbering.tile(gid, self.layer)
            key = id(tile), gid & FLIPS
            if key not in self.by_tile:
                self.by_tile[key] = self._mark(self._parts_of(tile, gid & FLIPS))
            mark = self.by_tile[key]
        self.by_gid[gid] = mark
        return mark

    def _mark(self, parts: list[Source]) -> str:
        self.budget.properties.spend(sum(len(part.properties) for part in parts), self.layer)
        look = tuple((part.shape, part.name, part.type, repr(sorted(part.properties.items()))) for part in parts)
        if look not in self.by_look:
            for part in parts:
                box = part.shape.bounds
                self.check_reach(complex(box.min_x, box.min_y), complex(box.max_x, box.max_y))
            self.by_look[look] = chr(len(self.by_look))
            self.parts[self.by_look[look]] = parts
        return self.by_look[look]

    def _parts_of(self, tile: Tile, flips: int) -> list[Source]:
        grid, name = self.grid, self.layer.text("name")
        size = complex(grid.width, grid.height) if tile.style.fits_grid else tile.size
        transform = picture(tile, flips, size, grid.hexagonal).moved(grid.foot - complex(0, size.imag))
        parts = tile_parts(tile, transform, name, self.visible, self.budget)
        if self.solid and not has_body(parts):
            shape = box_shape(tile.size, transform) if grid.upright else self.cell
            parts.insert(0, whole_tile(tile, shape, name, self.visible))
        return [part._replace(shape=self._plainest(part.shape)) for part in parts]

    def _plainest(self, shape: Shape) -> Shape:
        """Recognise a cell or a box that was drawn corner by corner, so that it can merge."""
        if isinstance(shape, Polygon) and not shape.holes:
            for plain in self.cell, shape.bounds:
                ring = plain.outline()[0]
                if len(ring) == len(shape.points) and set(ring) == set(shape.points):
                    return plain
        return shape

    def check_reach(self, *points: complex) -> None:
        """Items build their shapes late, when it is too late to refuse one."""
        if not all(abs(point.real) <= LARGEST and abs(point.imag) <= LARGEST for point in points):
            raise self.layer.fault("its tiles lie past the limit of ±1e11 pixels")

    def stamps(self, code: int, across: int, down: int, merge: bool) -> list[Stamp]:
        """Return the shapes of a block of equal tiles."""
        found: list[Stamp] = []
        for part in self.parts[chr(code)]:
            wide, tall = self._reach(part, across, down) if merge else (1, 1)
            if -(-across // wide) * -(-down // tall) + len(found) > self.budget.shapes.left:
                self.budget.shapes.spend(self.budget.shapes.left + 1, self.layer)
            grown: dict[tuple[int, int], Source] = {(1, 1): part}
            for y in range(0, down, tall):
                for x in range(0, across, wide):
                    size = min(wide, across - x), min(tall, down - y)
                    if size not in grown:
                        grown[size] = self._grown(part, *size)
                    step = self.grid.lattice.vector(complex(x, y))
                    found.append((grown[size], step.real, step.imag))
        return found

    def _reach(self, part: Source, across: int, down: int) -> tuple[int, int]:
        """Return how many copies of a shape join up into one, each way."""
        grid, shape = self.grid, part.shape
        if shape == self.cell:
            return min(across, grid.longest_block), min(down, grid.longest_block)
        if grid.upright and isinstance(shape, AABB):
            return across if shape.width >= grid.width else 1, down if shape.height >= grid.height else 1
        return 1, 1

    def _grown(self, part: Source, across: int, down: int) -> Source:
        grid, box = self.grid, part.shape
        if not (grid.upright and isinstance(box, AABB)):
            return part._replace(shape=grid.block(across, down))
        max_x, max_y = box.max_x + (across - 1) * grid.width, box.max_y + (down - 1) * grid.height
        return part._replace(shape=AABB.from_bounds(box.min_x, box.min_y, max_x, max_y))


def tile_items(chunks: list[Chunk], palette: Palette, offset: complex, merge: bool) -> list[Item]:
    lattice = palette.grid.lattice.moved(offset)
    lines = list(_joined(sorted(line for chunk in chunks for line in _lines(chunk, palette))))
    if lines:
        xs = min(x for _, x, _ in lines), max(x + len(marks) for _, x, marks in lines)
        palette.check_reach(*(lattice.point(complex(x, y)) for x in xs for y in (lines[0][0], lines[-1][0] + 1)))
    shapes = palette.budget.shapes
    items = _loops.stamped(blocks(lines), partial(palette.stamps, merge=merge), lattice, Item, shapes.left)
    shapes.spend(len(items), palette.layer)
    return items


def _lines(chunk: Chunk, palette: Palette) -> Iterator[Line]:
    grid, width = palette.grid, chunk.width
    marks = _loops.marks_of(chunk.gids, palette.by_gid, palette.learn)
    if marks.count(EMPTY) == len(marks):
        return
    if grid.by_columns:
        for k in range(width):
            yield chunk.x + k, chunk.y + grid.shift(chunk.x + k), marks[k::width]
    else:
        for k in range(chunk.height):
            yield chunk.y + k, chunk.x + grid.shift(chunk.y + k), marks[k * width : (k + 1) * width]


def _joined(lines: list[Line]) -> Iterator[Line]:
    """Join the lines of neighbouring chunks, so that blocks reach across them."""
    for y, row in groupby(lines, itemgetter(0)):
        start = end = 0
        pieces: list[str] = []
        for _, x, marks in row:
            if pieces and x != end:
                yield y, start, "".join(pieces)
                pieces = []
            if not pieces:
                start = x
            pieces.append(marks)
            end = x + len(marks)
        yield y, start, "".join(pieces)
