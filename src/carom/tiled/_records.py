"""Objects, tiles and tilesets, with what they inherit filled in."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._levels.item import Properties
from .._levels.node import Node
from ._affine import Affine

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120


@dataclass(slots=True)
class MapObject:
    """An object: on a layer, in a template, or in a tile's collision editor."""

    node: Node
    name: str = ""
    type: str = ""
    properties: Properties = field(default_factory=dict)
    visible: bool = True
    kind: str = "rectangle"
    position: complex = 0j
    size: complex = 0j
    rotation: float = 0.0
    points: tuple[complex, ...] = ()
    tile: Tile | None = None
    flips: int = 0
    gid: int | None = None  # of the tile, in the file that holds the object
    tileset: Tileset | None = None
    local_id: int = 0  # of the tile, in its tileset
    defaults: Properties = field(default_factory=dict)  # from its class


@dataclass(slots=True)
class RenderOptions:
    """How a tileset's tiles are drawn on a map."""

    offset: complex
    anchor: complex | None  # of a tile object, as a fraction of its size; None leaves it to the map
    fits_grid: bool
    keeps_aspect: bool
    plane: Affine | None  # of the collision editor if it is isometric, from the tile's bottom left


@dataclass(slots=True)
class Tile:
    render: RenderOptions
    size: complex
    type: str = ""
    properties: Properties = field(default_factory=dict)
    defaults: Properties = field(default_factory=dict)  # from its class
    objects: tuple[MapObject, ...] = ()
    unsized: Node | None = None  # the tile's record, while `size` is a guess


@dataclass(slots=True, eq=False)
class Tileset:
    node: Node
    plain: Tile  # stands for every tile that the file says nothing about
    tiles: dict[int, Tile]
    count: int | None  # of plain tiles, if known
