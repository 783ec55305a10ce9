"""For each of pygame's tests, a box outside which a sprite cannot pass it."""

from __future__ import annotations

import math
from typing import Any

import pygame
import pygame.sprite

from .._native import num, vec
from .._shapes.solid import Solid
from . import hitboxes
from .hitboxes import CollideBy, Reader

_RECTS = {pygame.Rect.colliderect, getattr(pygame, "FRect", pygame.Rect).colliderect}
_Rect = pygame.Rect


class Rule:
    """The test of one of pygame's callbacks for rects, and the base of the others."""

    __slots__ = ("collided", "high", "low", "ratio")

    def __init__(self, collided: Any, ratio: float) -> None:
        self.collided, self.ratio = collided, ratio
        self.low = self.high = 0j

    def collide(self, a: Any, b: Any) -> bool:
        return bool(self.collided(a, b))

    def measure(self, sprite: Any, first: bool) -> None:
        """Set `low` and `high` to the corners of the box of a pair's first sprite, or of its second."""
        self.measure_rect(sprite.rect)

    def measure_rect(self, rect: Any) -> None:
        if not is_plain(rect):
            self.set_box(0.0, 0.0, math.inf, math.inf)
            return
        width, height = rect.w, rect.h
        x, y = rect.x + 0.5 * width * (1 - self.ratio), rect.y + 0.5 * height * (1 - self.ratio)
        self.set_box(x, y, width * self.ratio, height * self.ratio)

    def set_box(self, x: float, y: float, width: float, height: float) -> None:
        """Pad the box for pygame's rounding. A box that is NaN, or that pygame might overflow on, covers everything."""
        size = abs(x) + abs(y) + abs(width) + abs(height)
        if not size < 5e8:
            self.low, self.high = vec.of(-1e9, -1e9), vec.of(1e9, 1e9)
            return
        pad = 3 + size * 1e-6
        self.low = vec.of(min(x, x + width) - pad, min(y, y + height) - pad)
        self.high = vec.of(max(x, x + width) + pad, max(y, y + height) + pad)

    def bounding_rect(self, sprite: Any, first: bool) -> Any:
        """Return the sprite's box as a `Rect`."""
        self.measure(sprite, first)
        x, y = num.floor(self.low.real), num.floor(self.low.imag)
        return _Rect(x, y, num.floor(self.high.real) - x + 1, num.floor(self.high.imag) - y + 1)


class AreaRule(Rule):
    """The test with no callback, and that of `collide_by`."""

    __slots__ = ("first", "second")

    def __init__(self, first: str | None, second: str | None) -> None:
        self.first, self.ratio = Reader(first), 1.0
        self.second = self.first if second == first else Reader(second)

    def collide(self, a: Any, b: Any) -> bool:
        return hitboxes.collide(self.first.area(a), self.second.area(b))

    def measure(self, sprite: Any, first: bool) -> None:
        area = self.first.area(sprite) if first else self.second.area(sprite)
        if hitboxes.is_solid(area):
            solid: Solid = area
            min_x, min_y, max_x, max_y = solid._bounds()
            self.set_box(min_x, min_y, max_x - min_x, max_y - min_y)
        else:
            self.measure_rect(area)


class MaskRule(Rule):
    """A mask starts at the rect's top left corner, and may be larger than the rect."""

    __slots__ = ()

    def measure(self, sprite: Any, first: bool) -> None:
        rect, mask = sprite.rect, getattr(sprite, "mask", None)
        width, height = (sprite.image if mask is None else mask).get_size()
        self.set_box(rect[0], rect[1], width, height)


class CircleRule(Rule):
    __slots__ = ()

    def measure(self, sprite: Any, first: bool) -> None:
        rect = sprite.rect
        if not hasattr(sprite, "radius"):  # pygame leaves this on every sprite that it tests, and later calls read it
            sprite.radius = 0.5 * (rect.width**2 + rect.height**2) ** 0.5
        radius = sprite.radius
        radius *= self.ratio
        self.set_box(rect.centerx - radius, rect.centery - radius, 2 * radius, 2 * radius)


def is_plain(rect: Any) -> bool:
    """Say whether it collides as pygame's own rects do."""
    return type(rect) is _Rect or getattr(type(rect), "colliderect", None) in _RECTS


def rule_for(collided: Any) -> Rule | None:
    """Return `None` for a callback of the game's own: it may accept sprites at any distance."""
    if collided is None:
        return AreaRule(None, None)
    if type(collided) is CollideBy:
        names: CollideBy = collided
        return AreaRule(names.first, names.second)
    own = pygame.sprite
    if collided is own.collide_rect:
        return Rule(collided, 1.0)
    if collided is own.collide_mask:
        return MaskRule(collided, 1.0)
    if collided is own.collide_circle:
        return CircleRule(collided, 1.0)
    if type(collided) is own.collide_circle_ratio:
        return CircleRule(collided, collided.ratio)
    if type(collided) is own.collide_rect_ratio:
        return Rule(collided, collided.ratio)
    return None
