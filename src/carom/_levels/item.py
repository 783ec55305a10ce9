"""One shape of a level, and the kinds of value in its properties."""

from __future__ import annotations

import copy
import os
from pathlib import Path
from typing import Any, NamedTuple, Self

from .._shapes.base import Shape
from .._values.errors import brief
from .._values.vec2 import Vec2
from . import item_loops

Properties = dict[str, Any]
Tile = tuple[tuple[int, int] | None, int | None]  # an item's cell and gid


class EnumValue(int):
    """The value of an enum that Tiled saves as a number. It is that number, and its `name` is what Tiled shows."""

    name: str

    def __new__(cls, number: int, name: str = "") -> Self:
        value = super().__new__(cls, number)
        value.name = name
        return value

    def __repr__(self) -> str:
        return f"EnumValue({int(self)}, {self.name!r})"

    __str__ = int.__repr__


class PointProperty(NamedTuple):
    """A field of LDtk that holds cells, and the centre of each cell in the level's pixels."""

    value: Any
    centers: tuple[tuple[float, float], ...]


class FileProperty(NamedTuple):
    """A property that may name files, and the folder of the file that set it."""

    value: Any
    folder: str


class Source(NamedTuple):
    """What the items made from one tile have in common. Pickles store it by position, so new fields go last."""

    shape: Shape
    layer_name: str
    name: str
    type: str
    properties: dict[str, Any]
    id: int | str | None
    visible: bool
    tags: tuple[str, ...] = ()


class Item(item_loops.ItemBase):
    """One shape of a level, with what the map says about it. `load` makes these."""

    __slots__ = ("_properties", "_shape")
    _properties: dict[str, Any]
    _shape: Shape

    def __init__(self, source: Source, x: float = 0.0, y: float = 0.0, tile: Tile | None = None) -> None:
        # Pickle's protocols 0 and 1 rebuild a source from before format 3 as a tuple that is too short.
        self._source = source if len(source) == len(Source._fields) else Source(*source)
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
    def tags(self) -> tuple[str, ...]:
        """From LDtk: an entity's tags, a tile's enum tags, or the group of an IntGrid value. Empty for Tiled."""
        return self._source.tags

    @property
    def properties(self) -> dict[str, Any]:
        """The custom properties, including those from its template, tile and class. Each item has its own copy."""
        if not hasattr(self, "_properties"):
            shared = {
                name: value.value if isinstance(value, (FileProperty, PointProperty)) else value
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
        origin, value = self._as_loaded(name), self.properties[name]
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
        # Before format 3, Windows stored the folder with its own separator.
        folder = origin.folder if "/" in origin.folder else origin.folder.replace("\\", "/")
        return Path(os.path.normpath(os.path.join(folder, value.replace("\\", "/")))) if value else None

    def points(self, name: str) -> list[Vec2]:
        """Return LDtk's point field `name`, or its array of points, in the same pixels as `shape`.

        Each point is the centre of its cell. A point that is not set is left out.
        """
        origin = self._as_loaded(name)
        if not isinstance(origin, PointProperty):
            raise ValueError(
                f"the property {brief(name)} was not loaded as points; give it that type in LDtk and reload"
            )
        return [Vec2(x, y) for x, y in origin.centers]

    def _as_loaded(self, name: str) -> Any:
        if name not in self.properties:
            raise KeyError(f"the item has no property {brief(name)}; it has {brief(list(self.properties))}")
        return self._source.properties.get(name)

    def _key(self) -> tuple[object, ...]:
        return self.shape, self.layer_name, self.name, self.type, self.id, self.visible, self.tags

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
        tags = f", tags={self.tags!r}" if self.tags else ""
        return f"<Item {brief(self.shape)}, {', '.join(named)}{tags}>"


# Pickles name these places, whichever reader made the level.
Item.__module__ = EnumValue.__module__ = "carom.tiled"
Source.__module__ = FileProperty.__module__ = PointProperty.__module__ = "carom.tiled._level"
