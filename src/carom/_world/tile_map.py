"""A grid of cells that a game digs and builds.

The map is cut into fixed chunks, and each chunk that has a solid cell is one collider, whose shape is the chunk's
merged boxes. An edit only gives that collider a new shape. So a body goes on touching the same collider, however the
boxes under it are merged again, which no set of one collider for each box can promise. The shapes are also the only
record of the cells, so snapshots and pickles of the world hold those with no help. What outlives a
chunk's collider is in `TileSettings`.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Set
from operator import index
from typing import TYPE_CHECKING, Any

from .._shapes.base import bounds_of
from .._shapes.solid import Solid, as_solid
from .._shapes.stored import FORMAT
from .._tiles.lattice import Cell, Lattice
from .._tiles.merging import EMPTY
from .._tiles.rows import SOLID, read_rows, read_size
from .._values import convert
from .._values.errors import brief
from .._values.vec2 import PointLike, Vec2
from . import stored
from .chunked import Chunked, checked, read_options
from .tile_settings import ChunkSettings, TileSettings

if TYPE_CHECKING:
    from .._shapes.base import Shape, ShapeLike
    from .._shapes.rectangles import AABB
    from .world import World

CHUNK = 16  # cells along each side


class TileMap(Chunked):
    """A grid of solid and open cells in a world, made by `World.add_tiles`. It stays merged as it changes.

    Read or assign a cell as `tiles[column, row]`. Iterating gives its colliders, and the `data` of each is this map.
    The options of `add_tiles` are attributes, which can be assigned.

    >>> from carom import World
    >>> world = World()
    >>> tiles = world.add_tiles(["....", "####"], 16)
    >>> hit = world.raycast((20, 0), (20, 99))
    >>> hit.collider.data is tiles, tiles.cell_at(hit.point)
    (True, (1, 1))
    >>> tiles[1, 1] = False
    >>> world.raycast((20, 0), (20, 99)) is None
    True
    """

    __module__ = "carom"
    __slots__ = ()
    _NAME = "tile map"

    def __init__(self) -> None:
        raise TypeError("a TileMap is made by world.add_tiles(rows, size), not by hand")

    @property
    def columns(self) -> int:
        """The number of columns: the length of the longest row."""
        return self._lattice.columns

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._lattice.rows

    @property
    def size(self) -> Vec2:
        """The width and height of a cell."""
        return Vec2(self._lattice.width, self._lattice.height)

    def __getitem__(self, cell: tuple[int, int]) -> bool:
        column, row = self._read_cell(cell)
        collider = self._collider_of(self._lattice.chunk_of(column, row))
        return collider is not None and collider.shape.contains_point(self._lattice.box(column, row).center)

    def __setitem__(self, cell: tuple[int, int], solid: bool) -> None:
        column, row = self._read_cell(cell)
        code = SOLID if convert.switch(solid, "a cell") else EMPTY
        self._write(self._lattice.chunk_of(column, row), code, [(column, row)])

    def carve(self, shape: ShapeLike) -> list[tuple[int, int]]:
        """Open the cells that overlap a shape by more than an edge. Return those that were solid, row by row."""
        return self._paint(shape, SOLID, EMPTY)

    def fill(self, shape: ShapeLike) -> list[tuple[int, int]]:
        """Make solid the cells that overlap a shape by more than an edge. Return those that were open, row by row."""
        return self._paint(shape, EMPTY, SOLID)

    def _paint(self, shape: ShapeLike, old: str, new: str) -> list[Cell]:
        found = self._cells(as_solid(shape, "shape"), old, touching=False)
        for chunk, cells in found.items():
            self._write(chunk, new, cells)
        return _by_row(found)

    def _write(self, chunk: Cell, code: str, cells: list[Cell]) -> None:
        before = self._lines_of(chunk)
        lines = before.copy()
        for column, row in cells:
            x, y = column - chunk[0], row - chunk[1]
            lines[y] = lines[y][:x] + code + lines[y][x + 1 :]
        if lines != before:
            self._assign(chunk, self._lattice.shape_of(chunk, lines))

    def _lines_of(self, chunk: Cell) -> list[str]:
        collider = self._collider_of(chunk)
        return self._lattice.lines_of(chunk, None if collider is None else collider.shape)

    def __contains__(self, item: object) -> bool:
        """Say whether a collider is one of the map's. A cell is refused: it could mean "solid" or "on the map"."""
        if isinstance(item, Iterable):
            raise TypeError(
                f"`in` looks for a Collider of the map, not {brief(item)}; tiles[column, row] says whether a cell is "
                "solid, and tiles.columns and tiles.rows give the map's size"
            )
        return super().__contains__(item)

    def cell_at(self, point: PointLike) -> tuple[int, int] | None:
        """Return the `(column, row)` that holds a point, or `None` outside the map. On an edge, a solid cell wins."""
        around = self._lattice.cells_at(convert.point(point, "point", ValueError))
        solid = [cell for cell in around if self[cell]]
        if len(solid) == 3:  # in the corner of a room, one of the three is buried behind the other two
            column, row = next(cell for cell in around if cell not in solid)
            solid = [cell for cell in solid if cell[0] == column or cell[1] == row]
        return next(iter(solid or around), None)

    def cells(self, shape: ShapeLike, *, touching: bool = True) -> list[tuple[int, int]]:
        """Return the solid cells that overlap a shape, row by row. With `touching=False`, an edge is not enough."""
        return _by_row(self._cells(as_solid(shape, "shape"), SOLID, convert.switch(touching, "touching")))

    def _cells(self, asker: Solid, code: str, touching: bool) -> dict[Cell, list[Cell]]:
        lattice, bounds, found = self._lattice, bounds_of(asker), {}
        for chunk in lattice.chunks_under(asker):
            if code == EMPTY or self._collider_of(chunk) is not None:
                lines = self._lines_of(chunk)
                near = [
                    (x, y) for x, y in lattice.cells_near(chunk, bounds) if lines[y - chunk[1]][x - chunk[0]] == code
                ]
                found[chunk] = [cell for cell in near if asker.overlaps(lattice.box(*cell), touching=touching)]
        return found

    def box(self, cell: tuple[int, int]) -> AABB:
        """Return where a cell, solid or not, lies in the world."""
        return self._lattice.box(*self._read_cell(cell))

    @property
    def _lattice(self) -> Lattice:
        lattice: Lattice = self._settings.layout
        return lattice

    def _build(self, shapes: dict[Cell, Shape]) -> None:
        options, ignored = self._settings.common
        added = self._world.add_many(list(shapes.values()), array("d", [0, 0]) * len(shapes), data=self, **options)
        for chunk, collider in zip(shapes, added, strict=True):
            self._adopt(chunk, collider, ignored)

    def _set_option(self, name: str, value: Any) -> None:
        options = checked(self._world, self._settings.common.options | {name: value})
        across, down = chunk_sides(options["one_way"])
        lattice = self._lattice._replace(chunk_columns=across, chunk_rows=down)
        if name == "one_way" and lattice != self._lattice:
            self._cut_again(lattice, options)
        else:
            super()._set_option(name, value)

    def _cut_again(self, lattice: Lattice, options: dict[str, Any]) -> None:
        """Replace the colliders by those of other chunks."""
        alive, lines = self._alive(), [[EMPTY] * self.columns for _ in range(self.rows)]
        for (column, row), collider in alive.items():
            for y, line in enumerate(self._lattice.lines_of((column, row), collider.shape)[: self.rows - row], row):
                lines[y][column : column + len(line)] = line
        shapes = lattice.shapes_of(["".join(line[: self.columns]) for line in lines])
        self._world.remove(alive.values())
        self._settings = TileSettings(lattice, ChunkSettings.of(options, self._settings.common.ignored), {})
        self._build(shapes)

    def _read_cell(self, cell: Any) -> Cell:
        try:
            if isinstance(cell, (Set, Mapping, bytes, bytearray)):
                raise TypeError
            column, row = map(index, cell)
        except (TypeError, ValueError):
            raise TypeError(
                f"a cell is two whole numbers, as in tiles[column, row], not {brief(cell)}; "
                "for the cell at a point use tiles.cell_at(point)"
            ) from None
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            raise IndexError(
                f"cell {brief((column, row))} is outside the map, "
                f"which has {self.columns} columns and {self.rows} rows, counted from 0"
            )
        return column, row

    def __repr__(self) -> str:
        return f"<TileMap of {self.columns} columns and {self.rows} rows>"

    def __reduce__(self) -> tuple[Any, ...]:
        options = self._settings.common.options
        return stored.load_tile_map, (FORMAT, type(self), tuple(self._lattice), options), self._state()

    def _load(self, lattice: tuple[Any, ...], options: dict[str, Any]) -> None:
        columns, rows, width, height, y_up, across, down = lattice
        columns, rows = convert.whole(columns, "columns", 0), convert.whole(rows, "rows", 0)
        across, down = (min(convert.whole(side, "a chunk's side", 1), CHUNK) for side in (across, down))
        cut = Lattice(columns, rows, *read_size((width, height)), convert.switch(y_up, "y_up"), across, down)
        self._start(cut, options, None)


def _by_row(found: dict[Cell, list[Cell]]) -> list[Cell]:
    return sorted((cell for cells in found.values() for cell in cells), key=lambda cell: cell[::-1])


def chunk_sides(one_way: Vec2 | None) -> tuple[int, int]:
    """What is inside a one-way collider passes through all of it, so such a chunk holds only one ledge's height."""
    if one_way is None:
        return CHUNK, CHUNK
    return CHUNK if one_way.x == 0 else 1, CHUNK if one_way.y == 0 else 1


def add_tiles(world: World[Any], rows: Any, size: Any, solid: Any, y_up: Any, options: dict[str, Any]) -> TileMap:
    data, options = read_options(world, options, "add_tiles")
    (width, height), lines = read_size(size), read_rows(rows, solid)
    columns = max(map(len, lines), default=0)
    convert.point((columns * width, len(lines) * height), "the map's far corner", ValueError)
    across, down = chunk_sides(options["one_way"])
    lattice = Lattice(columns, len(lines), width, height, convert.switch(y_up, "y_up"), across, down)
    tiles = TileMap.__new__(TileMap)
    tiles._start(lattice, options, data)
    tiles._join(world)
    tiles._build(lattice.shapes_of(lines))
    return tiles
