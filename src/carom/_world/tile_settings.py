"""What a tile map or a terrain must remember, because its colliders come and go as their chunks fill and empty."""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from typing import Any, NamedTuple

OPTIONS = ("layer", "mask", "static", "sensor", "fast", "one_way", "bounce", "enabled", "surface_motion")


class ChunkSettings(NamedTuple):
    """What a new collider gets: the arguments of `World.add`, and the colliders and maps that it ignores."""

    options: dict[str, Any]
    ignored: weakref.WeakSet[Any]

    @classmethod
    def of(cls, options: dict[str, Any], ignored: Iterable[Any] = ()) -> ChunkSettings:
        return cls(dict(options), weakref.WeakSet(ignored))


class TileSettings:
    """`common` holds for every chunk but those in `own`, whose colliders were set apart before they emptied.

    `layout` says where the chunks lie, and is immutable.
    """

    __slots__ = ("common", "layout", "own", "shared")

    def __init__(self, layout: Any, common: ChunkSettings, own: dict[Any, ChunkSettings]) -> None:
        self.layout, self.common, self.own = layout, common, own
        self.shared = False  # a snapshot holds it, so it may not change

    def copy(self) -> TileSettings:
        own = {chunk: ChunkSettings.of(*settings) for chunk, settings in self.own.items()}
        return TileSettings(self.layout, ChunkSettings.of(*self.common), own)

    def every(self) -> list[ChunkSettings]:
        return [self.common, *self.own.values()]


def options_of(collider: Any) -> dict[str, Any]:
    return {name: getattr(collider, name) for name in OPTIONS}
