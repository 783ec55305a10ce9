"""What a map holds, once read."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from .._shapes.base import Shape
from .._shapes.rectangles import AABB
from .._values.errors import brief
from . import gc_pause, item_loops

if TYPE_CHECKING:
    from .. import Collider, World

Properties = dict[str, Any]
Tile = tuple[tuple[int, int] | None, int | None]  # an item's cell and gid

_POSE_OPTIONS = {"shape", "position", "angle"}


class LevelWarning(UserWarning):
    """Something in a map had to be repaired or guessed."""


class FileProperty(NamedTuple):
    """A property that may name files, and the folder of the file that set it."""

    value: Any
    folder: str


class Source(NamedTuple):
    """What the items made from one tile have in common. Pickles store it by position, so its fields are fixed."""

    shape: Shape
    layer_name: str
    name: str
    type: str
    properties: dict[str, Any]
    id: int | str | None
    visible: bool


class Item(item_loops.ItemBase):
    """One shape of a level, with what the map says about it. `load` makes these."""

    __slots__ = ("_properties", "_shape")
    _properties: dict[str, Any]
    _shape: Shape

    def __init__(self, source: Source, x: float = 0.0, y: float = 0.0, tile: Tile | None = None) -> None:
        self._source = source
        self._tile = tile
        self._x = x
        self._y = y

    @property
    def shape(self) -> Shape:
        """The shape, in map pixels, where the editor shows it."""
        if not hasattr(self, "_shape"):
            shape = self._source.shape
            self._shape = shape.moved((self._x, self._y)) if self._x or self._y else shape
        return self._shape

    @property
    def layer_name(self) -> str:
        """The name of its layer."""
        return self._source.layer_name

    @property
    def name(self) -> str:
        """The object's name, or `""`."""
        return self._source.name

    @property
    def type(self) -> str:
        """Its class in Tiled, or the identifier of its entity or IntGrid value in LDtk; `""` if it has none."""
        return self._source.type

    @property
    def properties(self) -> dict[str, Any]:
        """The custom properties, including those from its template and its tile. Each item has its own copy."""
        if not hasattr(self, "_properties"):
            shared = {
                name: value.value if isinstance(value, FileProperty) else value
                for name, value in self._source.properties.items()
            }
            self._properties = copy.deepcopy(shared) if shared else {}
        return self._properties

    @property
    def id(self) -> Any:
        """The id by which properties refer to it: an `int` in Tiled, the iid in LDtk, and `None` on a tile layer."""
        return self._source.id

    @property
    def visible(self) -> bool:
        """`False` if the object, the tile's shape, its layer or an enclosing group is hidden in the editor."""
        return self._source.visible

    @property
    def cell(self) -> tuple[int, int] | None:
        """The `(column, row)` that the editor shows, on a tile layer that is not merged; otherwise `None`."""
        return self._tile and self._tile[0]

    @property
    def gid(self) -> int | None:
        """Tiled's global tile id without the flip flags, for an unmerged tile or a tile object; otherwise `None`."""
        return self._tile and self._tile[1]

    def path(self, name: str, *keys: str | int) -> Path | None:
        """Return the file that the property `name` refers to, or `None` if the property is empty.

        The path is resolved from the map, tileset, template or project that set the property. `keys` lead to a file
        inside a class or a list, as in `item.path("sounds", 0)`.
        """
        if name not in self.properties:
            raise KeyError(f"the item has no property {brief(name)}; it has {brief(list(self.properties))}")
        origin, value = self._source.properties.get(name), self.properties[name]
        for key in keys:
            try:
                container: Any = value if isinstance(value, (dict, list)) else {}
                value = container[key]
            except (LookupError, TypeError):
                raise KeyError(f"the property {brief(name)} has no {brief(key)} in {brief(value)}") from None
        if not isinstance(value, str | None):
            advice = "; add the key or the index of a file in it" * isinstance(value, (dict, list))
            raise ValueError(f"the property {brief(name)} holds {brief(value)}, which is not a file's name{advice}")
        if not isinstance(origin, FileProperty):
            raise ValueError(
                f"the property {brief(name)} was not loaded as a file; give it that type in the editor and reload"
            )
        return Path(os.path.normpath(os.path.join(origin.folder, value.replace("\\", "/")))) if value else None

    def _key(self) -> tuple[object, ...]:
        return self.shape, self.layer_name, self.name, self.type, self.id, self.visible

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Item):
            return NotImplemented
        return self is other or (self._key() == other._key() and self.properties == other.properties)

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        changed = (None, {"_properties": self._properties}) if hasattr(self, "_properties") else None
        return Item, (self._source, self._x, self._y, self._tile), changed

    def __repr__(self) -> str:
        named = (f"{key}={getattr(self, key)!r}" for key in ("layer_name", "name", "type", "properties"))
        return f"<Item {brief(self.shape)}, {', '.join(named)}>"


@dataclass(frozen=True, slots=True)
class Layer:
    """A tile layer or an object layer. `type` is its class in Tiled, or its kind in LDtk.

    `groups`, `group_types` and `group_properties` describe the groups that contain it, outermost first.
    """

    name: str
    kind: Literal["tiles", "objects"]
    groups: tuple[str, ...]
    properties: dict[str, Any]
    items: tuple[Item, ...] = field(repr=False)
    _: KW_ONLY
    type: str = field(default="", compare=False)
    group_types: tuple[str, ...] = field(default=(), repr=False, compare=False)
    group_properties: tuple[dict[str, Any], ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        if not self.group_types:
            object.__setattr__(self, "group_types", ("",) * len(self.groups))
        if not self.group_properties:
            object.__setattr__(self, "group_properties", tuple({} for _ in self.groups))


def _restore_layer(layer: Layer, state: list[Any]) -> None:
    """Format 1 ends after `items`, so the later fields take their defaults."""
    Layer.__init__(layer, **dict(zip((each.name for each in fields(Layer)), state, strict=False)))


# Assigned here, because in early releases of Python 3.11 the decorator replaces a method of this name.
Layer.__setstate__ = _restore_layer  # type: ignore[attr-defined]


class Level(Sequence[Item]):
    """The items of a map, bottom layer first. `load` makes it."""

    path: Path
    """The file of the map or the project."""
    bounds: AABB
    """The map's own area in pixels. Items may lie outside it, especially on an infinite map."""
    properties: dict[str, Any]
    """The map's custom properties."""
    layers: tuple[Layer, ...]
    """The layers that were read, also those with no items."""
    # These two have defaults here, because format 1 does not store them.
    name: str = ""
    """The level's identifier in LDtk; `""` for a Tiled map."""
    type: str = ""
    """The map's class in Tiled, or `""`."""

    def __init__(
        self,
        path: Path,
        bounds: AABB,
        properties: dict[str, Any],
        layers: Sequence[Layer],
        *,
        name: str = "",
        type: str = "",
    ) -> None:
        self.name, self.type = name, type
        self.path, self.bounds, self.properties, self.layers = path, bounds, properties, tuple(layers)
        self._items: list[Item] = []
        for layer in layers:
            self._items += layer.items

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        return self._items[index]

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __repr__(self) -> str:
        name = f", {self.name!r}" if self.name else ""
        return f"<Level {str(self.path)!r}{name}: {len(self):,} items in {len(self.layers):,} layers>"

    def add_to(
        self, world: World[Any], options: Callable[[Item], Mapping[str, Any] | None] | None = None
    ) -> list[Collider[Any]]:
        """Add every item but the points to a world, as a static collider whose `data` is the item.

        `options(item)` returns other arguments for `world.add`, or `None` to skip the item. If anything raises, no
        collider is left in the world.
        """
        if not hasattr(world, "add_many"):
            raise TypeError(f"world must be a carom.World, not {brief(world)}")
        items, shapes, positions = item_loops.solids(self._items)
        chosen = None if options is None else _choose(items, options)
        with gc_pause.paused():
            if chosen is None:
                return list(world.add_many(shapes, positions, data=items, static=True))
            return _add_each(world, chosen)


def _add_each(world: World[Any], chosen: list[tuple[Item, Mapping[str, Any]]]) -> list[Collider[Any]]:
    added: list[Collider[Any]] = []
    try:
        for item, extra in chosen:
            # Tiles share a shape and differ in position, unless the caller gives a pose or a shape of its own.
            if extra.keys() & _POSE_OPTIONS:
                defaults: dict[str, Any] = {"shape": item.shape}
            else:
                defaults = {"shape": item._source.shape, "position": (item._x, item._y)}
            added.append(world.add(**{**defaults, "data": item, "static": True, **extra}))
    except BaseException as error:
        for collider in added:
            world.remove(collider)
        error.add_note(f"while adding {item!r}")
        raise
    return added


def _choose(items: list[Item], options: object) -> list[tuple[Item, Mapping[str, Any]]]:
    if not callable(options):
        raise TypeError(f"options must be a function such as lambda item: {{'layer': 2}}, not {brief(options)}")
    chosen: list[tuple[Item, Mapping[str, Any]]] = []
    for item in items:
        extra = options(item)
        if isinstance(extra, Mapping):
            chosen.append((item, dict(extra)))
        elif extra is not None:
            raise TypeError(
                f"options must return a dict of arguments for world.add, or None to skip the item, not {brief(extra)}"
            )
    return chosen


# Pickles name these places, whichever reader made the level.
for _public in Item, Layer, Level, LevelWarning:
    _public.__module__ = "carom.tiled"
Source.__module__ = FileProperty.__module__ = "carom.tiled._level"
