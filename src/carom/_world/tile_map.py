"""A grid of cells that a game digs and builds.

The map is cut into fixed chunks, and each chunk that has a solid cell is one collider, whose shape is the chunk's
merged boxes. An edit only gives that collider a new shape. So a body goes on touching the same collider, however the
boxes under it are merged again, which no set of one collider for each box can promise. The shapes are also the only
record of the cells, so snapshots and pickles of the world hold those with no help.
"""

from __future__ import annotations

import weakref
from array import array
from collections.abc import Iterator
from operator import index
from typing import TYPE_CHECKING, Any, NoReturn

from .._shapes.base import bounds_of
from .._shapes.capsules import Point
from .._shapes.solid import as_solid
from .._shapes.stored import FORMAT
from .._tiles.lattice import Cell, Lattice
from .._tiles.merging import EMPTY
from .._tiles.rows import SOLID, read_rows, read_size
from .._values import convert
from .._values.errors import brief
from .._values.vec2 import PointLike, Vec2
from . import stored
from .collider import Collider

if TYPE_CHECKING:
    from .._shapes.base import ShapeLike
    from .._shapes.rectangles import AABB
    from .world import World

CHUNK = 16  # cells along each side
OPTIONS = ("layer", "mask", "static", "sensor", "fast", "one_way", "bounce", "enabled", "surface_motion")


class TileMap:
    """A grid of solid and open cells in a world, made by `World.add_tiles`. It stays merged as it changes.

    Read or assign a cell as `tiles[column, row]`. Iterating gives its colliders, and the `data` of each is this map.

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

    __slots__ = ("__weakref__", "_chunks", "_data", "_lattice", "_options", "_world")

    _world: World[Any]
    _lattice: Lattice
    _options: dict[str, Any]
    _data: Any
    # The colliders that each chunk has had. At most one is alive, and a restore may revive any that a snapshot holds.
    _chunks: dict[Cell, list[weakref.ref[Collider[Any]]]]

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

    @property
    def data(self) -> Any:
        """Your own object."""
        return self._data

    @data.setter
    def data(self, value: Any) -> None:
        self._data = value

    def __getitem__(self, cell: tuple[int, int]) -> bool:
        column, row = self._read_cell(cell)
        collider = self._collider_of(self._lattice.chunk_of(column, row))
        return collider is not None and collider.shape.contains_point(self._lattice.box(column, row).center)

    def __setitem__(self, cell: tuple[int, int], solid: bool) -> None:
        column, row = self._read_cell(cell)
        code = SOLID if convert.switch(solid, "a cell") else EMPTY
        chunk = self._lattice.chunk_of(column, row)
        collider, x, y = self._collider_of(chunk), column - chunk[0], row - chunk[1]
        lines = self._lattice.lines_of(chunk, None if collider is None else collider.shape)
        if lines[y][x] == code:
            return
        lines[y] = lines[y][:x] + code + lines[y][x + 1 :]
        shape = self._lattice.shape_of(chunk, lines)
        if collider is not None and shape is not None:
            collider.shape = shape
        elif collider is not None:
            self._world.remove(collider)
        elif shape is not None:
            held = [earlier for earlier in self._chunks.get(chunk, ()) if earlier() is not None]
            self._chunks[chunk] = [weakref.ref(self._world.add(shape, data=self, **self._options)), *held]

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
        asker, touching = as_solid(shape, "shape"), convert.switch(touching, "touching")
        lattice, bounds, found = self._lattice, bounds_of(asker), []
        for chunk in lattice.chunks_under(asker):
            if (collider := self._collider_of(chunk)) is not None:
                lines = lattice.lines_of(chunk, collider.shape)
                near = lattice.cells_near(chunk, bounds)
                solid = [(x, y) for x, y in near if lines[y - chunk[1]][x - chunk[0]] == SOLID]
                found += [cell for cell in solid if asker.overlaps(lattice.box(*cell), touching=touching)]
        return sorted(found, key=lambda cell: cell[::-1])

    def box(self, cell: tuple[int, int]) -> AABB:
        """Return where a cell, solid or not, lies in the world."""
        return self._lattice.box(*self._read_cell(cell))

    def __iter__(self) -> Iterator[Collider[Any]]:
        return iter(sorted(self._alive().values(), key=lambda collider: collider.id))

    def _alive(self) -> dict[Cell, Collider[Any]]:
        return {chunk: collider for chunk in self._chunks if (collider := self._collider_of(chunk)) is not None}

    def _collider_of(self, chunk: Cell) -> Collider[Any] | None:
        for reference in self._chunks.get(chunk, ()):
            if (collider := reference()) is not None and collider.alive:
                return collider
        return None

    def _read_cell(self, cell: Any) -> Cell:
        try:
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
        state = self._world, self._alive(), self._data
        return stored.load_tile_map, (FORMAT, type(self), tuple(self._lattice), self._options), state

    def _load(self, lattice: tuple[Any, ...], options: dict[str, Any]) -> None:
        columns, rows, width, height, y_up, across, down = lattice
        columns, rows = convert.whole(columns, "columns", 0), convert.whole(rows, "rows", 0)
        across, down = (min(convert.whole(side, "a chunk's side", 1), CHUNK) for side in (across, down))
        self._lattice = Lattice(columns, rows, *read_size((width, height)), convert.switch(y_up, "y_up"), across, down)
        self._options, self._chunks, self._data = dict(options), {}, None

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        def read() -> None:
            self._world, colliders, self._data = state
            self._chunks = {chunk: [weakref.ref(collider)] for chunk, collider in colliders.items()}

        stored.guarded("tile map", read)

    def __copy__(self) -> NoReturn:
        raise TypeError("two tile maps cannot share colliders; use copy.deepcopy, which copies the world too")


def chunk_sides(one_way: Vec2 | None) -> tuple[int, int]:
    """What is inside a one-way collider passes through all of it, so such a chunk holds only one ledge's height."""
    if one_way is None:
        return CHUNK, CHUNK
    return CHUNK if one_way.x == 0 else 1, CHUNK if one_way.y == 0 else 1


def add_tiles(
    world: World[Any], spare: World[Any], rows: Any, size: Any, solid: Any, y_up: Any, options: dict[str, Any]
) -> TileMap:
    """Add a map to `world`. The options are tried out in `spare`, since a map may start with no collider."""
    data = options.pop("data", None)
    if unknown := sorted(options.keys() - set(OPTIONS)):
        raise TypeError(f"add_tiles has no option {unknown[0]!r}; the options are data, {', '.join(OPTIONS)}")
    options = {"static": True} | options
    sample = spare.add(Point((0, 0)), **options)
    (width, height), lines = read_size(size), read_rows(rows, solid)
    columns = max(map(len, lines), default=0)
    convert.point((columns * width, len(lines) * height), "the map's far corner", ValueError)
    across, down = chunk_sides(sample.one_way)
    lattice = Lattice(columns, len(lines), width, height, convert.switch(y_up, "y_up"), across, down)
    shapes = {}
    for row in range(0, len(lines), down):
        band = lines[row : row + down]
        for column in range(0, max(map(len, band)), across):
            if shape := lattice.shape_of((column, row), [line[column : column + across] for line in band]):
                shapes[column, row] = shape
    tiles = TileMap.__new__(TileMap)
    tiles._world, tiles._lattice, tiles._data = world, lattice, data
    tiles._options = {name: getattr(sample, name) for name in options}
    added = world.add_many(list(shapes.values()), array("d", [0, 0]) * len(shapes), data=tiles, **tiles._options)
    tiles._chunks = {chunk: [weakref.ref(collider)] for chunk, collider in zip(shapes, added, strict=True)}
    return tiles
