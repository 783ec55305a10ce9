"""A sprite's area: the rect or the solid by which it collides."""

from __future__ import annotations

from typing import Any

import pygame
import pygame.sprite

from .._geometry.bodies import poses, structs
from .._native.runtime import Block
from .._shapes.base import Shape
from .._shapes.rectangles import AABB
from .._shapes.solid import Solid
from .._values import convert
from .._values.errors import brief


def _storage_of_rect() -> str:
    """Return the attribute behind `Sprite.rect`. In pygame-ce that is a property, whose call costs more than a test."""
    sprite: Any = pygame.sprite.Sprite()
    sprite.rect = marker = pygame.Rect(0, 0, 1, 1)
    return next((name for name, value in vars(sprite).items() if value is marker), "rect")


_Rect = pygame.Rect
_RECT_PROPERTY = getattr(pygame.sprite.Sprite, "rect", None)
_GET_ATTRIBUTE = object.__getattribute__
_RECT_STORAGE = _storage_of_rect()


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


class Reader:
    """Reads areas during one call: from the attribute `name`, or with `None` from a `hitbox` that is a shape."""

    __slots__ = ("kind", "name", "rect_name", "rect_names")

    def __init__(self, name: str | None) -> None:
        self.name = name
        self.rect_names: dict[type, str] = {}  # where each class keeps its rect
        self.kind: Any = None  # the last class, which is most often the next too
        self.rect_name: Any = None

    def area(self, sprite: Any) -> Any:
        value = getattr(sprite, "hitbox" if self.name is None else self.name, None)
        if value is None:
            return self.rect(sprite)
        if type(value) is not _Rect and isinstance(value, Shape):
            return Placed(value, middle_of(self.rect(sprite)))
        if self.name is None:
            return self.rect(sprite)
        if type(value) is _Rect or isinstance(value, Solid) or hasattr(value, "colliderect"):
            return value
        raise TypeError(f"the {self.name} of {brief(sprite)} must be a Rect, a shape or a Collider, not {brief(value)}")

    def rect(self, sprite: Any) -> Any:
        kind: Any = type(sprite)
        if kind is not self.kind:
            self.kind, self.rect_name = kind, self.rect_names.get(kind)
            if self.rect_name is None:
                plain = getattr(kind, "rect", None) is _RECT_PROPERTY and kind.__getattribute__ is _GET_ATTRIBUTE
                self.rect_name = self.rect_names[kind] = _RECT_STORAGE if plain else "rect"
        return getattr(sprite, self.rect_name)


class CollideBy:
    """The callback that `collide_by` returns."""

    __slots__ = ("first", "second")

    def __init__(self, first: str, second: str) -> None:
        self.first, self.second = first, second

    def __call__(self, a: Any, b: Any) -> bool:
        return collide(Reader(self.first).area(a), Reader(self.second).area(b))

    def __reduce__(self) -> tuple[Any, ...]:
        return CollideBy, (self.first, self.second)

    def __repr__(self) -> str:
        return f"collide_by({self.first!r}, {self.second!r})"


def middle_of(rect: Any) -> complex:
    """Return the true middle, which `Rect.center` rounds down for an odd size."""
    middle = rect[0] + rect[2] / 2.0, rect[1] + rect[3] / 2.0
    return convert.point(middle, "the middle of a sprite's rect", ValueError)


def is_solid(area: Any) -> bool:
    return type(area) is not _Rect and isinstance(area, Solid)


def collide(a: Any, b: Any) -> bool:
    """Test two areas. As in pygame, touching is no collision, and an empty rect meets nothing."""
    if not is_solid(a) and not is_solid(b):
        return bool(a.colliderect(b))
    first, second = solid_of(a), solid_of(b)
    return first is not None and second is not None and first.overlaps(second, touching=False)


def solid_of(area: Any) -> Solid | None:
    if isinstance(area, Solid):
        return area
    return AABB.from_rect(area) if area.width and area.height else None
