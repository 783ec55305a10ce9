"""A shape's mirror images at one scale. Each is built once, and colliders that share the shape share them."""

from __future__ import annotations

from typing import Any

from ..._shapes.mapping import Mapping
from ..._shapes.solid import Solid
from . import rows
from .store import Store

MOST_KEPT = 256  # by a world, beside those that its colliders are using


class Variants:
    def __init__(self, shape: Solid, scale: float) -> None:
        self.shape, self.scale = shape, scale
        self.images: list[Any] = [shape if scale == 1 else None, None, None, None]

    def image(self, mirror: int) -> Solid:
        """Return the shape scaled and mirrored about its origin, with its geometry built."""
        found: Solid = self.images[mirror]
        if found is None:
            shape: Any = self.shape
            flip_x, flip_y = mirror & rows.FLIP_X != 0, mirror & rows.FLIP_Y != 0
            found = shape._mapped(Mapping(0j, 0j, factor=self.scale, flip_x=flip_x, flip_y=flip_y))
            found._geometry_block()
            self.images[mirror] = found
        return found


def variants_of(store: Store, shape: Solid, scale: float) -> Variants:
    key = id(shape), scale  # the entry keeps the shape alive, so no other takes its address
    if key not in store.variants:
        if len(store.variants) >= MOST_KEPT:
            del store.variants[next(iter(store.variants))]
        store.variants[key] = Variants(shape, scale)
    found: Variants = store.variants[key]
    return found
