"""What a map holds, once read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from .._shapes import stored
from .._shapes.rectangles import AABB
from .._values import convert
from .._values.errors import brief
from .._values.vec2 import PointLike, Vec2
from . import gc_pause, item_loops
from .item import Item

if TYPE_CHECKING:
    from .. import Collider, World

_POSE_OPTIONS = {"shape", "position", "angle"}


class LevelWarning(UserWarning):
    """Something in a map had to be repaired or guessed."""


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
    """The items of a map, bottom layer first. `load` and `load_world` make these."""

    path: Path
    """The file of the map or the project."""
    bounds: AABB
    """The map's own area in pixels. Items may lie outside it, especially on an infinite map."""
    properties: dict[str, Any]
    """The map's custom properties."""
    layers: tuple[Layer, ...]
    """The layers that were read, also those with no items."""
    neighbours: dict[str, str]
    """The direction of each level that LDtk lists as touching this one, by that level's `id`."""
    # These have defaults here, because the earlier formats do not store them.
    name: str = ""
    """The level's identifier in LDtk; `""` for a Tiled map."""
    type: str = ""
    """The map's class in Tiled, or `""`."""
    position: Vec2 = Vec2(0, 0)
    """Where the level's (0, 0) lies in its world. It is (0, 0) for a Tiled map that was loaded alone."""
    id: str | None = None
    """The level's iid in LDtk; `None` for a Tiled map."""
    depth: int = 0
    """The level's depth in an LDtk world, where levels at different depths may overlap; otherwise 0."""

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
        self.name, self.type, self.position, self.neighbours = name, type, Vec2(0, 0), {}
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

    def __reduce__(self) -> tuple[Any, ...]:
        state = {**vars(self), "path": Path(self.path).as_posix(), "position": tuple(self.position)}
        return load_level, (stored.FORMAT, type(self)), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"neighbours": {}, **state})
        self.path, self.position = Path(self.path), Vec2(*self.position)

    def add_to(
        self,
        world: World[Any],
        options: Callable[[Item], Mapping[str, Any] | None] | None = None,
        *,
        offset: PointLike = (0, 0),
    ) -> list[Collider[Any]]:
        """Add every item but the points to a world, as a static collider whose `data` is the item.

        `options(item)` returns other arguments for `world.add`, or `None` to skip the item. `offset` moves every
        collider; `offset=level.position` puts the level at its place. If anything raises, no collider is left in the
        world.
        """
        if not hasattr(world, "add_many"):
            raise TypeError(f"world must be a carom.World, not {brief(world)}")
        shift = convert.point(offset, "offset", ValueError)
        items, shapes, positions = item_loops.solids(self._items, shift.real, shift.imag)
        chosen = None if options is None else _choose(items, options)
        with gc_pause.paused():
            if chosen is None:
                return list(world.add_many(shapes, positions, data=items, static=True))
            return _add_each(world, chosen, shift)


def load_level(version: int, kind: type[Level]) -> Level:
    stored.check_format(version, "level")
    return kind.__new__(kind)


def _add_each(world: World[Any], chosen: list[tuple[Item, Mapping[str, Any]]], shift: complex) -> list[Collider[Any]]:
    added: list[Collider[Any]] = []
    try:
        for item, extra in chosen:
            # Tiles share a shape and differ in position, unless the caller gives a pose or a shape of its own.
            if extra.keys() & _POSE_OPTIONS:
                shape, at = item.shape, convert.point(extra.get("position", (0, 0)), "position", ValueError) + shift
            else:
                shape, at = item._source.shape, complex(item._x, item._y) + shift
            options = {"shape": shape, "data": item, "static": True, **extra, "position": (at.real, at.imag)}
            added.append(world.add(**options))
    except BaseException as error:
        world.remove(added)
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
Layer.__module__ = Level.__module__ = LevelWarning.__module__ = "carom.tiled"
load_level.__module__ = "carom.tiled._level"
