"""Sprites as solids."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._native.runtime import Block
from .._shapes.base import Shape
from .._shapes.rectangles import AABB
from .._shapes.solid import Solid
from .._values import convert


class Placed(Solid):
    """A shape moved to a point. `Shape.moved` would check and split a polygon anew each time."""

    __slots__ = ("position", "shape")

    def __init__(self, shape: Solid, position: complex) -> None:
        self._start()
        self.shape, self.position = shape, position

    def _pose(self, body: structs.Body) -> Block:
        block = self.shape._geometry_block()
        poses.place(body, structs.geometry_in(block), self.position)
        return block


def has_hitbox(sprite: Any) -> bool:
    hitbox = getattr(sprite, "hitbox", None)
    return hitbox is not None and isinstance(hitbox, Shape)


def placed(sprite: Any) -> Solid:
    """Return the hitbox on the true middle of the rect, which `Rect.center` rounds down for an odd size."""
    rect = sprite.rect
    middle = rect[0] + rect[2] / 2.0, rect[1] + rect[3] / 2.0
    return Placed(sprite.hitbox, convert.point(middle, "the middle of a sprite's rect", ValueError))


def collide(a: Any, b: Any) -> bool:
    """Test by hitbox where there is one. As in pygame, touching is no collision, and an empty rect meets nothing."""
    if not has_hitbox(a) and not has_hitbox(b):
        return bool(a.rect.colliderect(b.rect))
    first, second = solid_of(a), solid_of(b)
    return first is not None and second is not None and first.overlaps(second, touching=False)


def solid_of(sprite: Any) -> Solid | None:
    if has_hitbox(sprite):
        return placed(sprite)
    rect = sprite.rect
    return AABB.from_rect(rect) if rect.width and rect.height else None
