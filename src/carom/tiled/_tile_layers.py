"""The shapes of a tile layer.

Tiles that give the same shapes get the same one-character code, the codes are merged into blocks, and blocks of one
size share their shapes.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from .._levels import item_loops, limits
from .._levels.item import Item, Source
from .._levels.limits import Budget
from .._levels.node import LARGEST, Node
from .._shapes.base import Shape
from .._shapes.polygon import Polygon
from .._shapes.rectangles import AABB
from .._tiles.merging import EMPTY, blocks
from ._cells import Chunk
from ._grids import Grid
from ._images import measure
from ._object_shapes import box_shape
from ._placing import image_transform, tile_sources
from ._records import FLIPS, MapObject, Tile
from ._resources import GidMap

Line = tuple[int, int, str]
_Cell = TypeVar("_Cell")
_FIRST, _START = itemgetter(0), itemgetter(0, 1)


class TileCodes:
    """The code of each tile number in one layer, and the shapes that each code stands for."""

    def __init__(self, layer: Node, visible: bool, solid: bool, grid: Grid, gid_map: GidMap, budget: Budget) -> None:
        self.layer, self.visible, self.solid = layer, visible, solid
        self.grid, self.gid_map, self.budget = grid, gid_map, budget
        self.cell = grid.block(1, 1)
        self.parts: dict[str, list[Source]] = {}
        self.by_gid: dict[int, str] = {}
        self.by_tile: dict[tuple[int, int], str] = {}
        self.by_parts: dict[object, str] = {(): EMPTY}

    def new_code(self, gid: int) -> str:
        limits.check_tile_count(len(self.by_gid), self.layer)
        code = EMPTY
        if gid & ~FLIPS:
            tile = self.gid_map.tile(gid, self.layer)
            key = id(tile), gid & FLIPS
            if key not in self.by_tile:
                self.by_tile[key] = self._code(self._parts_of(tile, gid & FLIPS))
            code = self.by_tile[key]
        self.by_gid[gid] = code
        return code

    def _code(self, parts: list[Source]) -> str:
        self.budget.properties.spend(sum(len(part.properties) for part in parts), self.layer)
        key = tuple(
            (part.shape, part.name, part.type, part.visible, repr(sorted(part.properties.items()))) for part in parts
        )
        if key not in self.by_parts:
            for part in parts:
                box = part.shape.bounds
                self.check_range(complex(box.min_x, box.min_y), complex(box.max_x, box.max_y))
            self.by_parts[key] = chr(len(self.by_parts))
            self.parts[self.by_parts[key]] = parts
        return self.by_parts[key]

    def _parts_of(self, tile: Tile, flips: int) -> list[Source]:
        grid, name = self.grid, self.layer.text("name")
        if tile.objects or (self.solid and grid.orthogonal):
            measure(tile, self.budget)
        size = complex(grid.width, grid.height) if tile.render.fits_grid else tile.size
        transform = image_transform(tile, flips, size, grid.hexagonal).moved(grid.image_origin - complex(0, size.imag))
        whole = (lambda: box_shape(tile.size, transform) if grid.orthogonal else self.cell) if self.solid else None
        parts = tile_sources(tile, transform, whole, MapObject(self.layer, visible=self.visible), name, self.budget)
        return [part._replace(shape=self._simplified(part.shape)) for part in parts]

    def _simplified(self, shape: Shape) -> Shape:
        """Recognise a cell or a box that was drawn corner by corner, so that it can merge."""
        if isinstance(shape, Polygon) and not shape.holes:
            for plain in self.cell, shape.bounds:
                ring = plain.outline()[0]
                if len(ring) == len(shape.points) and set(ring) == set(shape.points):
                    return plain
        return shape

    def check_range(self, *points: complex) -> None:
        """Check now, because an item builds its shape only at first use, after `load` has returned."""
        if not all(abs(point.real) <= LARGEST and abs(point.imag) <= LARGEST for point in points):
            raise self.layer.error("its tiles lie past the limit of ±1e11 pixels")

    def block_sources(self, code: int, across: int, down: int, merge: bool) -> list[tuple[Source, int, int]]:
        """Return the shapes of a block of equal tiles, each with its cell in the block."""
        found: list[tuple[Source, int, int]] = []
        for part in self.parts[chr(code)]:
            wide, tall = self._merge_span(part, across, down) if merge else (1, 1)
            self.budget.shapes.require(-(-across // wide) * -(-down // tall) + len(found), self.layer)
            merged: dict[tuple[int, int], Source] = {(1, 1): part}
            for y in range(0, down, tall):
                for x in range(0, across, wide):
                    size = min(wide, across - x), min(tall, down - y)
                    if size not in merged:
                        merged[size] = self._merged(part, *size)
                    found.append((merged[size], x, y))
        return found

    def _merge_span(self, part: Source, across: int, down: int) -> tuple[int, int]:
        """Return how many copies of a shape join up into one, each way."""
        grid, shape = self.grid, part.shape
        if shape == self.cell:
            return min(across, grid.longest_block), min(down, grid.longest_block)
        if grid.orthogonal and isinstance(shape, AABB):
            return across if shape.width >= grid.width else 1, down if shape.height >= grid.height else 1
        return 1, 1

    def _merged(self, part: Source, across: int, down: int) -> Source:
        grid, box = self.grid, part.shape
        if not (grid.orthogonal and isinstance(box, AABB)):
            return part._replace(shape=grid.block(across, down))
        max_x, max_y = box.max_x + (across - 1) * grid.width, box.max_y + (down - 1) * grid.height
        return part._replace(shape=AABB.from_bounds(box.min_x, box.min_y, max_x, max_y))


def tile_items(chunks: list[Chunk], codes: TileCodes, offset: complex, merge: bool) -> list[Item]:
    lattice = codes.grid.lattice.moved(offset)
    lines = list(_joined(sorted(line for chunk in chunks for line in _lines(chunk, codes))))
    if lines:
        xs = min(x for _, x, _ in lines), max(x + len(text) for _, x, text in lines)
        codes.check_range(*(lattice.point(complex(x, y)) for x in xs for y in (lines[0][0], lines[-1][0] + 1)))
    shapes, sources_of = codes.budget.shapes, partial(codes.block_sources, merge=merge)
    tile_at = None if merge else _GidLookup(chunks, codes.grid).tile_at
    items = item_loops.place_items(blocks(lines), sources_of, lattice, tile_at, Item, shapes.left)
    shapes.spend(len(items), codes.layer)
    return items


def _split(cells: Sequence[_Cell], chunk: Chunk, grid: Grid) -> Iterator[tuple[int, int, Sequence[_Cell]]]:
    """Yield each line of a chunk's cells, after its number and the index of its first cell in the lattice."""
    width = chunk.width
    if grid.by_columns:
        for k in range(width):
            yield chunk.x + k, chunk.y + grid.shift(chunk.x + k), cells[k::width]
    else:
        for k in range(chunk.height):
            yield chunk.y + k, chunk.x + grid.shift(chunk.y + k), cells[k * width : (k + 1) * width]


def _lines(chunk: Chunk, codes: TileCodes) -> Iterator[Line]:
    text = item_loops.encode(chunk.gids, codes.by_gid, codes.new_code)
    if text.count(EMPTY) < len(text):
        yield from ((y, x, str(line)) for y, x, line in _split(text, chunk, codes.grid))


class _GidLookup:
    """Finds the cell and the gid at a point of the lattice."""

    def __init__(self, chunks: list[Chunk], grid: Grid) -> None:
        self.grid = grid
        self.runs: defaultdict[int, list[tuple[int, Sequence[int]]]] = defaultdict(list)
        for y, x, gids in sorted((run for chunk in chunks for run in _split(chunk.gids, chunk, grid)), key=_START):
            self.runs[y].append((x, gids))

    def tile_at(self, x: int, y: int) -> tuple[tuple[int, int], int]:
        runs = self.runs[y]
        at = bisect_right(runs, x, key=_FIRST) - 1
        while x - runs[at][0] >= len(runs[at][1]):  # chunks may overlap in a file that Tiled did not write
            at -= 1
        start, gids = runs[at]
        along = x - self.grid.shift(y)
        return (y, along) if self.grid.by_columns else (along, y), gids[x - start] & ~FLIPS


def _joined(lines: list[Line]) -> Iterator[Line]:
    """Join the lines of neighbouring chunks, so that blocks reach across them."""
    for y, row in groupby(lines, _FIRST):
        start = end = 0
        pieces: list[str] = []
        for _, x, codes in row:
            if pieces and x != end:
                yield y, start, "".join(pieces)
                pieces = []
            if not pieces:
                start = x
            pieces.append(codes)
            end = x + len(codes)
        yield y, start, "".join(pieces)
