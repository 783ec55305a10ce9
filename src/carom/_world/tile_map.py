"""A grid of cells that a game digs and builds.

The map is cut into fixed chunks, and each chunk that has a solid cell is one collider, whose shape is the chunk's
merged boxes. An edit only gives that collider a new shape. So a body goes on touching the same collider, however the
boxes under it are merged again, which no set of one collider for each box can promise. The shapes are also the only
record of the cells, so snapshots and pickles of the world hold those with no help. What outlives a
chunk's collider is in `TileSettings`.
"""

from __future__ import annotations

import weakref
from array import array
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import product
from operator import index
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, overload

from .._shapes.base import bounds_of
from .._shapes.capsules import Point
from .._shapes.solid import as_solid
from .._shapes.stored import FORMAT
from .._tiles.lattice import Cell, Lattice
from .._tiles.merging import EMPTY
from .._tiles.rows import SOLID, read_rows, read_size
from .._values import convert
from .._values.errors import RemovedError, brief
from .._values.vec2 import PointLike, Vec2
from . import stored
from .collider import Collider
from .storage import ignoring
from .tile_settings import OPTIONS, ChunkSettings, TileSettings, options_of

if TYPE_CHECKING:
    from .._shapes.base import Shape, ShapeLike
    from .._shapes.rectangles import AABB
    from .world import World

CHUNK = 16  # cells along each side
_Value = TypeVar("_Value")
_Given = TypeVar("_Given")


class _Option(Generic[_Value, _Given]):
    """An option of `World.add`, as an attribute of a whole map."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.__doc__ = f"The map's `{name}`. Assigning it sets all of the map's colliders, and those built later."

    @overload
    def __get__(self, tiles: None, owner: type) -> _Option[_Value, _Given]: ...
    @overload
    def __get__(self, tiles: TileMap, owner: type) -> _Value: ...
    def __get__(self, tiles: TileMap | None, owner: type) -> Any:
        return self if tiles is None else tiles._settings.common.options[self.name]

    def __set__(self, tiles: TileMap, value: _Given) -> None:
        tiles._set_option(self.name, value)


class TileMap:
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
    __slots__ = ("__weakref__", "_chunks", "_data", "_settings", "_world")

    _world: World[Any]
    _settings: TileSettings
    _data: Any
    # The colliders that each chunk has had. At most one is alive, and a restore may revive any that a snapshot holds.
    _chunks: dict[Cell, list[weakref.ref[Collider[Any]]]]

    layer = _Option[int, int]()
    mask = _Option[int, int]()
    static = _Option[bool, bool]()
    sensor = _Option[bool, bool]()
    fast = _Option[bool, bool]()
    enabled = _Option[bool, bool]()
    bounce = _Option[float | None, float | None]()
    one_way = _Option[Vec2 | None, PointLike | None]()
    surface_motion = _Option[Vec2 | None, PointLike | None]()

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
            self._empty(chunk, collider)
        elif shape is not None:
            self._fill(chunk, shape)

    def __contains__(self, item: object) -> bool:
        """Say whether a collider is one of the map's. A cell is refused: it could mean "solid" or "on the map"."""
        if isinstance(item, Iterable):
            raise TypeError(
                f"`in` looks for a Collider of the map, not {brief(item)}; tiles[column, row] says whether a cell is "
                "solid, and tiles.columns and tiles.rows give the map's size"
            )
        return any(item is collider for collider in self._alive().values())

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

    @property
    def _lattice(self) -> Lattice:
        return self._settings.lattice

    def _capture(self) -> TileSettings:
        self._settings.shared = True
        return self._settings

    def _settings_to_write(self) -> TileSettings:
        if self._settings.shared:
            self._settings = self._settings.copy()
        return self._settings

    def _empty(self, chunk: Cell, collider: Collider[Any]) -> None:
        """Remove a chunk's collider, and remember whatever set it apart from the rest of the map."""
        options, ignored = options_of(collider), set(ignoring.ignored_by(self._world._store, collider))
        self._world.remove(collider)
        common = self._settings.common
        for other in common.ignored:
            if isinstance(other, TileMap) and ignored.issuperset(other):  # its later colliders are ignored too
                ignored = ignored.difference(other) | {other}
        if options != common.options or ignored != set(_present(common.ignored)):
            self._settings_to_write().own[chunk] = ChunkSettings.of(options, ignored)

    def _fill(self, chunk: Cell, shape: Shape) -> None:
        options, ignored = self._settings.own.get(chunk, self._settings.common)
        collider = self._world.add(shape, data=self, **options)
        self._adopt(chunk, collider, ignored)
        if chunk in self._settings.own:
            del self._settings_to_write().own[chunk]

    def _adopt(self, chunk: Cell, collider: Collider[Any], ignored: Iterable[Any]) -> None:
        held = [earlier for earlier in self._chunks.get(chunk, ()) if earlier() is not None]
        self._chunks[chunk] = [weakref.ref(collider), *held]
        for other in _present(ignored):
            for partner in _colliders_of(other):
                self._world.ignore_pair(collider, partner)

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
            return
        for collider in self:
            setattr(collider, name, options[name])
        for settings in self._settings_to_write().every():
            settings.options[name] = options[name]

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

    def _join(self, world: World[Any]) -> None:
        self._world = world
        if world._tile_maps is None:
            world._tile_maps = weakref.WeakSet()
        world._tile_maps.add(self)

    def _alive(self) -> dict[Cell, Collider[Any]]:
        return {chunk: collider for chunk in self._chunks if (collider := self._collider_of(chunk)) is not None}

    def _collider_of(self, chunk: Cell) -> Collider[Any] | None:
        for reference in self._chunks.get(chunk, ()):
            if (collider := reference()) is not None and collider.alive:
                return collider
        return None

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
        settings = self._settings
        own = {chunk: (options, _present(ignored)) for chunk, (options, ignored) in settings.own.items()}
        state = self._world, self._alive(), self._data, _present(settings.common.ignored), own
        return stored.load_tile_map, (FORMAT, type(self), tuple(self._lattice), settings.common.options), state

    def _load(self, lattice: tuple[Any, ...], options: dict[str, Any]) -> None:
        columns, rows, width, height, y_up, across, down = lattice
        columns, rows = convert.whole(columns, "columns", 0), convert.whole(rows, "rows", 0)
        across, down = (min(convert.whole(side, "a chunk's side", 1), CHUNK) for side in (across, down))
        cut = Lattice(columns, rows, *read_size((width, height)), convert.switch(y_up, "y_up"), across, down)
        self._settings, self._chunks, self._data = TileSettings(cut, ChunkSettings.of(options), {}), {}, None

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        def read() -> None:
            world, colliders, self._data, *rest = state
            ignored, own = rest or ((), {})  # format 2 has neither
            self._join(world)
            settings = self._settings
            settings.common = ChunkSettings.of(checked(world, settings.common.options), ignored)
            settings.own = {chunk: ChunkSettings.of(*kept) for chunk, kept in own.items()}
            self._chunks = {chunk: [weakref.ref(collider)] for chunk, collider in colliders.items()}

        stored.guarded("tile map", read)

    def __copy__(self) -> NoReturn:
        raise TypeError("two tile maps cannot share colliders; use copy.deepcopy, which copies the world too")


def chunk_sides(one_way: Vec2 | None) -> tuple[int, int]:
    """What is inside a one-way collider passes through all of it, so such a chunk holds only one ledge's height."""
    if one_way is None:
        return CHUNK, CHUNK
    return CHUNK if one_way.x == 0 else 1, CHUNK if one_way.y == 0 else 1


def checked(world: World[Any], options: dict[str, Any]) -> dict[str, Any]:
    """Return every option as a collider has it. They are tried in a spare world, since a map may have no collider."""
    return options_of(world._spare().add(Point((0, 0)), **options))


def _colliders_of(item: Collider[Any] | TileMap) -> list[Collider[Any]]:
    return list(item) if isinstance(item, TileMap) else [item]


def _present(ignored: Iterable[Any]) -> list[Any]:
    """Return the colliders that remain, by id, and then the maps."""
    maps = [other for other in ignored if isinstance(other, TileMap)]
    colliders = [other for other in ignored if not isinstance(other, TileMap) and other.alive]
    return sorted(colliders, key=lambda collider: collider.id) + maps


def ignore_pair(world: World[Any], a: Any, b: Any, ignore: Any) -> None:
    """Do what `World.ignore_pair` does, where one or both are maps."""
    on = convert.switch(ignore, "ignore")
    for name, item in ("a", a), ("b", b):
        if not isinstance(item, (Collider, TileMap)):
            raise TypeError(f"{name} must be a Collider or a TileMap, not {brief(item)}")
        if item._world is not world if isinstance(item, TileMap) else item.alive and item not in world:
            raise ValueError(f"{name} is {brief(item)}, which belongs to another world")
    tiles, other = (a, b) if isinstance(a, TileMap) else (b, a)
    if other is tiles or (not isinstance(other, TileMap) and other in tiles):
        raise ValueError(f"a and b are both of {brief(tiles)}; give a collider or a map from outside it")
    if on and not isinstance(other, TileMap) and not other.alive:
        raise RemovedError(f"collider {other.id} has been removed, so what it ignores cannot change")
    for collider, partner in product(tiles, _colliders_of(other)):
        world.ignore_pair(collider, partner, on)
    for one, another in (a, b), (b, a):
        for settings in one._settings_to_write().every() if isinstance(one, TileMap) else ():
            (settings.ignored.add if on else settings.ignored.discard)(another)


def add_tiles(world: World[Any], rows: Any, size: Any, solid: Any, y_up: Any, options: dict[str, Any]) -> TileMap:
    data = options.pop("data", None)
    if unknown := sorted(options.keys() - set(OPTIONS)):
        raise TypeError(f"add_tiles has no option {unknown[0]!r}; the options are data, {', '.join(OPTIONS)}")
    options = checked(world, {"static": True} | options)
    (width, height), lines = read_size(size), read_rows(rows, solid)
    columns = max(map(len, lines), default=0)
    convert.point((columns * width, len(lines) * height), "the map's far corner", ValueError)
    across, down = chunk_sides(options["one_way"])
    lattice = Lattice(columns, len(lines), width, height, convert.switch(y_up, "y_up"), across, down)
    tiles = TileMap.__new__(TileMap)
    tiles._settings, tiles._chunks, tiles._data = TileSettings(lattice, ChunkSettings.of(options), {}), {}, data
    tiles._join(world)
    tiles._build(lattice.shapes_of(lines))
    return tiles
