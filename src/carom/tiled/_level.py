"""What a map holds, once read."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from .._shapes.base import Shape
from .._shapes.rectangles import AABB
from .._values.errors import brief
from . import _collector, _loops

if TYPE_CHECKING:
    from .. import Collider, World

_PLACING = {"shape", "position", "angle"}


class LevelWarning(UserWarning):
    """Something in a map had to be mended or guessed."""


class Source(NamedTuple):
    """What the items made from one tile have in common."""

    shape: Shape
    layer_name: str
    name: str
    type: str
    properties: dict[str, Any]
    id: int | None
    visible: bool


class Item(_loops.Placed):
    """One shape of a level, with what the map says about it. `load` makes these."""

    __slots__ = ("_properties", "_shape")
    _properties: dict[str, Any]
    _shape: Shape

    def __init__(self, source: Source, x: float = 0.0, y: float = 0.0) -> None:
        self._source = source
        self._x = x
        self._y = y

    @property
    def shape(self) -> Shape:
        """The shape, in map pixels, where Tiled shows it."""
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
        """What Tiled calls the class or the type, or `""`."""
        return self._source.type

    @property
    def properties(self) -> dict[str, Any]:
        """The custom properties, with those of its template and its tile. Each item has its own copy."""
        if not hasattr(self, "_properties"):
            shared = self._source.properties
            self._properties = copy.deepcopy(shared) if shared else {}
        return self._properties

    @property
    def id(self) -> int | None:
        """The object's id, which properties of the type "object" refer to; `None` on a tile layer."""
        return self._source.id

    @property
    def visible(self) -> bool:
        """`False` if the object, its layer or a group round it is hidden in Tiled."""
        return self._source.visible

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
        return Item, (self._source, self._x, self._y), changed

    def __repr__(self) -> str:
        named = (f"{key}={getattr(self, key)!r}" for key in ("layer_name", "name", "type", "properties"))
        return f"<Item {brief(self.shape)}, {', '.join(named)}>"


@dataclass(frozen=True, slots=True)
class Layer:
    """A tile layer or an object layer. `groups` names the groups round it, outermost first."""

    name: str
    kind: Literal["tiles", "objects"]
    groups: tuple[str, ...]
    properties: dict[str, Any]
    items: tuple[Item, ...] = field(repr=False)


class Level(Sequence[Item]):
    """The items of a map, bottom layer first. `load` makes it."""

    path: Path
    """The map's file."""
    bounds: AABB
    """The map's own area in pixels. Items may lie outside it, above all on an infinite map."""
    properties: dict[str, Any]
    """The map's custom properties."""
    layers: tuple[Layer, ...]
    """The layers that were read, also those with no items."""

    def __init__(self, path: Path, bounds: AABB, properties: dict[str, Any], layers: Sequence[Layer]) -> None:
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
        return f"<Level {str(self.path)!r}: {len(self):,} items in {len(self.layers):,} layers>"

    def add_to(
        self, world: World[Any], options: Callable[[Item], Mapping[str, Any] | None] | None = None
    ) -> list[Collider[Any]]:
        """Add every item but the points to a world, as a static collider whose `data` is the item.

        `options(item)` returns other arguments for `world.add`, or `None` to skip the item. If anything raises, no
        collider is left in the world.
        """
        if not hasattr(world, "add_many"):
            raise TypeError(f"world must be a carom.World, not {brief(world)}")
        items, shapes, positions = _loops.solids(self._items)
        chosen = None if options is None else _choose(items, options)
        with _collector.paused():
            if chosen is None:
                return list(world.add_many(shapes, positions, data=items, static=True))
            return _add_each(world, chosen)


def _add_each(world: World[Any], chosen: list[tuple[Item, Mapping[str, Any]]]) -> list[Collider[Any]]:
    added: list[Collider[Any]] = []
    try:
        for item, extra in chosen:
            # Tiles share a shape and differ in position, unless the caller gives a pose or a shape of its own.
            if extra.keys() & _PLACING:
                usual: dict[str, Any] = {"shape": item.shape}
            else:
                usual = {"shape": item._source.shape, "position": (item._x, item._y)}
            added.append(world.add(**{**usual, "data": item, "static": True, **extra}))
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
