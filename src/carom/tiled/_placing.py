"""Turning objects and tiles into shapes, where Tiled shows them."""

from collections.abc import Callable, Iterator

from .._levels.item import Item, Source
from .._levels.limits import Budget
from .._shapes.base import Shape
from .._shapes.capsules import Point
from ._affine import Affine, rotation, scaling
from ._grids import Grid
from ._images import measure
from ._object_shapes import box_shape, object_shape
from ._records import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120, MapObject, Tile

_TRANSPOSE = Affine(1j, 1 + 0j)


def image_transform(tile: Tile, flips: int, size: complex, hexagonal: bool) -> Affine:
    """Return the transform from a tile's own pixels to a frame of `size`, measured from the frame's top left."""
    natural = tile.size
    x, y = size.real / natural.real, size.imag / natural.imag
    if tile.render.keeps_aspect:
        x = y = min(x, y)
    middle = complex(size.real / 2 + tile.render.offset.real * x, size.imag / 2 + tile.render.offset.imag * y)
    transform = Affine(origin=complex(-natural.real / 2, -natural.imag / 2)).then(scaling(x, y))
    if flips & FLIP_DIAGONAL and not hexagonal:
        transform = transform.then(_TRANSPOSE)
        shift = (size.imag - size.real) / 2  # the transposed image still stands on the frame's bottom left
        middle += complex(shift, shift)
    transform = transform.then(scaling(-1 if flips & FLIP_X else 1, -1 if flips & FLIP_Y else 1))
    if hexagonal:
        transform = transform.then(rotation(60 * bool(flips & FLIP_DIAGONAL) + 120 * bool(flips & TURN_120)))
    return transform.moved(middle)


def tile_sources(
    tile: Tile, transform: Affine, whole: Callable[[], Shape] | None, user: MapObject, layer_name: str, budget: Budget
) -> Iterator[Source]:
    """Yield the shapes from a tile's collision editor. If none of them can block, `whole` gives one that does.

    `user` is the object that shows the tile, or a blank one that stands for the tile's layer.
    """
    plane = Affine() if tile.render.plane is None else tile.render.plane.moved(complex(0, tile.size.imag))
    parts = [(object_shape(obj, plane, transform, budget), obj) for obj in tile.objects]
    if whole and all(isinstance(shape, Point) for shape, _ in parts):
        parts.insert(0, (whole(), MapObject(user.node)))
    for shape, part in parts:
        # As in Tiled, an object's class replaces its tile's, and whatever is set comes before any default.
        defaults = {} if user.type else tile.defaults, part.defaults, user.defaults
        properties = budget.inherit(user.node, *defaults, tile.properties, part.properties, user.properties)
        name, kind = user.name or part.name, user.type or part.type or tile.type
        yield Source(shape, layer_name, name, kind, properties, None, user.visible and part.visible)


def object_items(
    obj: MapObject, grid: Grid, offset: complex, layer_name: str, visible: bool, budget: Budget
) -> Iterator[Item]:
    visible, tile, number = visible and obj.visible, obj.tile, obj.node.whole("id") or None
    if tile is None:
        shape = object_shape(obj, grid.plane, Affine(origin=offset), budget)
        properties = budget.inherit(obj.node, obj.defaults, obj.properties)
        yield Item(Source(shape, layer_name, obj.name, obj.type, properties, number, visible))
        return
    if tile.objects or not (obj.size.real and obj.size.imag):
        measure(tile, budget)
    size = complex(obj.size.real or tile.size.real, obj.size.imag or tile.size.imag)
    anchor = grid.anchor if tile.render.anchor is None else tile.render.anchor
    transform = (
        image_transform(tile, obj.flips, size, grid.hexagonal)
        .moved(-complex(anchor.real * size.real, anchor.imag * size.imag))
        .then(rotation(obj.rotation).moved(grid.plane.point(obj.position) + offset))
    )
    for source in tile_sources(tile, transform, lambda: box_shape(tile.size, transform), obj, layer_name, budget):
        yield Item(source._replace(id=number, visible=visible and source.visible), tile=(None, obj.gid))
