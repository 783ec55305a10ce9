"""Objects, tiles and tilesets, with what they inherit filled in."""

from __future__ import annotations

from dataclasses import dataclass, field

from ._affine import Affine
from ._node import Node
from ._properties import Properties

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120


@dataclass(slots=True)
class Drawn:
    """An object: on a layer, in a template, or in a tile's collision editor."""

    node: Node
    name: str = ""
    type: str = ""
    properties: Properties = field(default_factory=dict)
    visible: bool = True
    figure: str = "rectangle"
    position: complex = 0j
    size: complex = 0j
    rotation: float = 0.0
    points: tuple[complex, ...] = ()
    tile: Tile | None = None
    flips: int = 0


@dataclass(slots=True)
class Style:
    """How a tileset's tiles are laid on a map."""

    offset: complex
    anchor: complex | None  # of a tile object, as a part of its size; None leaves it to the map
    fits_grid: bool
    keeps_aspect: bool
    plane: Affine | None  # of the collision editor if it is isometric, from the tile's bottom left


@dataclass(slots=True)
class Tile:
    style: Style
    size: complex
    type: str = ""
    properties: Properties = field(default_factory=dict)
    objects: tuple[Drawn, ...] = ()


@dataclass(slots=True)
class Tileset:
    node: Node
    plain: Tile  # stands for every tile that the file says nothing about
    tiles: dict[int, Tile]
    count: int | None  # of plain tiles, if known
