"""Turning objects and tiles into shapes, where Tiled shows them."""

from collections.abc import Iterator

from .._shapes.base import Shape
from .._shapes.capsules import Point
from ._affine import Affine, scaling, turning
from ._figures import box_shape, drawn_shape
from ._grids import Grid
from ._level import Item, Source
from ._limits import Budget
from ._records import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120, Drawn, Tile

_SWAP = Affine(1j, 1 + 0j)


def picture(tile: Tile, flips: int, size: complex, hexagonal: bool) -> Affine:
    """Return the transform from a tile's own pixels to a frame of `size`, measured from the frame's top left."""
    natural = tile.size
    x, y = size.real / natural.real, size.imag / natural.imag
    if tile.style.keeps_aspect:
        x = y = min(x, y)
    middle = complex(size.real / 2 + tile.style.offset.real * x, size.imag / 2 + tile.style.offset.imag * y)
    transform = Affine(origin=complex(-natural.real / 2, -natural.imag / 2)).then(scaling(x, y))
    if flips & FLIP_DIAGONAL and not hexagonal:
        transform = transform.then(_SWAP)
        lean = (size.imag - size.real) / 2  # the swapped picture still stands on the frame's bottom left
        middle += complex(lean, lean)
    transform = transform.then(scaling(-1 if flips & FLIP_X else 1, -1 if flips & FLIP_Y else 1))
    if hexagonal:
        transform = transform.then(turning(60 * bool(flips & FLIP_DIAGONAL) + 120 * bool(flips & TURN_120)))
    return transform.moved(middle)


def tile_parts(tile: Tile, transform: Affine, layer_name: str, visible: bool, budget: Budget) -> list[Source]:
    """Return the shapes that were drawn in a tile's collision editor."""
    plane = Affine() if tile.style.plane is None else tile.style.plane.moved(complex(0, tile.size.imag))
    return [
        Source(
            drawn_shape(drawn, plane, transform, budget),
            layer_name,
            drawn.name,
            drawn.type or tile.type,
            budget.inherit(tile.properties, drawn.properties, drawn.node),
            None,
            visible,
        )
        for drawn in tile.objects
    ]


def has_body(parts: list[Source]) -> bool:
    return any(not isinstance(part.shape, Point) for part in parts)


def whole_tile(tile: Tile, shape: Shape, layer_name: str, visible: bool) -> Source:
    return Source(shape, layer_name, "", tile.type, tile.properties, None, visible)


def object_items(
    drawn: Drawn, grid: Grid, offset: complex, layer_name: str, visible: bool, budget: Budget
) -> Iterator[Item]:
    visible, tile, number = visible and drawn.visible, drawn.tile, drawn.node.whole("id") or None
    if tile is None:
        shape = drawn_shape(drawn, grid.plane, Affine(origin=offset), budget)
        yield Item(Source(shape, layer_name, drawn.name, drawn.type, drawn.properties, number, visible))
        return
    size = complex(drawn.size.real or tile.size.real, drawn.size.imag or tile.size.imag)
    anchor = grid.anchor if tile.style.anchor is None else tile.style.anchor
    transform = (
        picture(tile, drawn.flips, size, grid.hexagonal)
        .moved(-complex(anchor.real * size.real, anchor.imag * size.imag))
        .then(turning(drawn.rotation).moved(grid.plane.point(drawn.position) + offset))
    )
    parts = tile_parts(tile, transform, layer_name, visible, budget)
    if not has_body(parts):
        parts.insert(0, whole_tile(tile, box_shape(tile.size, transform), layer_name, visible))
    for part in parts:
        properties = budget.inherit(part.properties, drawn.properties, drawn.node)
        name, kind = drawn.name or part.name, drawn.type or part.type
        yield Item(Source(part.shape, layer_name, name, kind, properties, number, visible))
