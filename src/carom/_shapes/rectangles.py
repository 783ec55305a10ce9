"""Boxes, along the axes or turned."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, cast

from .._native import vec
from .._values import convert, trig, vec2
from .._values.errors import ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from .base import RectLike, Shape, ShapeLike
from .sealed import read_point
from .solid import as_solid, is_rect

if TYPE_CHECKING:
    from .._geometry.building.builder import Builder
    from .mapping import Mapping


class _Rectangle(Shape):
    __slots__ = ()

    def _corners(self) -> list[complex]:
        raise NotImplementedError

    def _size(self) -> tuple[float, float]:
        raise NotImplementedError

    @property
    def width(self) -> float:
        """The size along its own x axis."""
        return self._size()[0]

    @property
    def height(self) -> float:
        """The size along its own y axis."""
        return self._size()[1]

    @property
    def area(self) -> float:
        """The area."""
        return self.width * self.height

    def outline(self) -> list[list[Vec2]]:
        """Return one ring of four corners."""
        return [[vec2.of(corner) for corner in self._corners()]]

    def _build(self, builder: Builder, axis: complex) -> None:
        corners = self._corners()
        if corners[0] == corners[1] or corners[1] == corners[2]:
            builder.chain([corners[0], corners[2]], 0.0)
        else:
            builder.box(corners, axis)

    def _weight(self) -> tuple[float, float]:
        return self.area, self.width + self.height


class AABB(_Rectangle):
    """A box along the axes, given by its lowest corner and its size.

    >>> AABB(0, 0, 4, 2).overlaps(AABB.from_center((5, 1), 2, 2))
    True
    """

    __slots__ = ()
    __match_args__ = _NAMES = ("x", "y", "width", "height")
    # The far sides are kept too: x + (max_x - x) is not always max_x, and a seam would open.
    _fields: tuple[float, float, float, float, float, float]

    def __init__(self, x: float, y: float, width: float, height: float) -> None:
        x, y = convert.coordinate(x, "x", ShapeError), convert.coordinate(y, "y", ShapeError)
        width, height = convert.size(width, "width", ShapeError), convert.size(height, "height", ShapeError)
        max_x = convert.coordinate(x + width, "x + width", ShapeError)
        self._seal(x, y, width, height, max_x, convert.coordinate(y + height, "y + height", ShapeError))

    @classmethod
    def _unchecked(cls, min_x: float, min_y: float, max_x: float, max_y: float) -> Self:
        box = cls.__new__(cls)
        box._seal(min_x, min_y, max_x - min_x, max_y - min_y, max_x, max_y)
        return box

    @classmethod
    def from_bounds(cls, min_x: float, min_y: float, max_x: float, max_y: float) -> Self:
        """Make a box from its four sides, which it keeps exactly."""
        min_x, max_x = _read_range(min_x, max_x, "x")
        min_y, max_y = _read_range(min_y, max_y, "y")
        return cls._unchecked(min_x, min_y, max_x, max_y)

    @classmethod
    def from_center(cls, center: PointLike, width: float, height: float) -> Self:
        """Make a box from its middle and its size."""
        x, y = read_point(center, "center")
        width, height = convert.size(width, "width", ShapeError), convert.size(height, "height", ShapeError)
        return cls._spanning(x - width / 2, y - height / 2, x + width / 2, y + height / 2, (width, height))

    @classmethod
    def from_rect(cls, rect: RectLike) -> Self:
        """Copy anything with `left`, `right`, `top` and `bottom`, whichever way round they are."""
        if not is_rect(rect):
            raise TypeError(
                f"rect must have left, right, top and bottom, not {brief(rect)}; for four numbers use AABB(*numbers)"
            )
        left, right, top, bottom = (
            convert.coordinate(getattr(rect, side), f"rect.{side}", ShapeError)
            for side in ("left", "right", "top", "bottom")
        )
        return cls._unchecked(min(left, right), min(top, bottom), max(left, right), max(top, bottom))

    @classmethod
    def around(cls, things: Iterable[PointLike | ShapeLike]) -> Self:
        """Make the smallest box around some points, shapes or colliders, such as the two ends of a drag."""
        things = convert.readable(things, "things")
        if not isinstance(things, Iterable) or isinstance(things, (str, bytes)):
            raise TypeError(f"things must be a list of points or shapes, not {brief(things)}")
        sides: list[tuple[float, ...]] = []
        for index, thing in enumerate(things):
            if is_rect(thing) or not hasattr(thing, "__getitem__"):
                sides.append(as_solid(thing, f"things[{index}]")._bounds())
            else:
                sides.append((*read_point(cast("PointLike", thing), f"things[{index}]"),) * 2)
        if not sides:
            raise ShapeError("things is empty; a box needs at least one point or shape to go around")
        min_x, min_y, max_x, max_y = zip(*sides, strict=True)
        return cls._unchecked(min(min_x), min(min_y), max(max_x), max(max_y))

    @classmethod
    def _spanning(cls, x0: float, y0: float, x1: float, y1: float, size: tuple[float, float]) -> Self:
        """Make the box between two corners, reporting the size that was asked for and not its rounding."""
        for value in x0, y0, x1, y1:
            convert.coordinate(value, "a side of the box", ShapeError)
        box = cls.__new__(cls)
        box._seal(min(x0, x1), min(y0, y1), *size, max(x0, x1), max(y0, y1))
        return box

    @property
    def x(self) -> float:
        """The lowest x."""
        return self._fields[0]

    @property
    def y(self) -> float:
        """The lowest y."""
        return self._fields[1]

    min_x = x
    min_y = y

    @property
    def max_x(self) -> float:
        """The highest x."""
        return self._fields[4]

    @property
    def max_y(self) -> float:
        """The highest y."""
        return self._fields[5]

    @property
    def xywh(self) -> tuple[float, float, float, float]:
        """`(x, y, width, height)`, as `pygame.Rect` and the Canvas take them."""
        return self._fields[:4]

    @property
    def center(self) -> Vec2:
        """The middle."""
        return Vec2(0.5 * (self.x + self.max_x), 0.5 * (self.y + self.max_y))

    def rotated(self, angle: float, pivot: PointLike | None = None) -> AABB | OBB:  # type: ignore[override]
        """Return the box turned about `pivot` (by default `center`): an `OBB`, unless by whole quarter turns."""
        return super().rotated(angle, pivot)

    def _size(self) -> tuple[float, float]:
        return self._fields[2:4]

    def _corners(self) -> list[complex]:
        x, y, _, _, max_x, max_y = self._fields
        return [complex(x, y), complex(max_x, y), complex(max_x, max_y), complex(x, max_y)]

    def _describe(self, builder: Builder) -> None:
        self._build(builder, 1 + 0j)

    def _mapped(self, mapping: Mapping) -> AABB | OBB:
        width, height = self.width * mapping.factor, self.height * mapping.factor
        if mapping.rotation.real and mapping.rotation.imag:
            return OBB(mapping.point(self.center), width, height, mapping.angle)
        low, high = mapping.point(Vec2(self.x, self.y)), mapping.point(Vec2(self.max_x, self.max_y))
        return AABB._spanning(
            low[0], low[1], high[0], high[1], (width, height) if mapping.rotation.real else (height, width)
        )

    def _key(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.max_x, self.max_y

    def _restore(self, fields: tuple[Any, ...]) -> None:
        x, y, width, height, max_x, max_y = (convert.finite(field, "a side", ShapeError) for field in fields)
        if not (x <= max_x and y <= max_y and min(width, height) >= 0 and max(-x, -y, max_x, max_y) <= 4e12):
            raise ShapeError(f"{brief(fields)} are not the sides of a box")
        self._seal(x, y, width, height, max_x, max_y)

    def __repr__(self) -> str:
        if self.x + self.width == self.max_x and self.y + self.height == self.max_y:
            return super().__repr__()
        return f"{type(self).__name__}.from_bounds{self._key()!r}"


def _read_range(low: float, high: float, axis: str) -> tuple[float, float]:
    low, high = convert.coordinate(low, f"min_{axis}", ShapeError), convert.coordinate(high, f"max_{axis}", ShapeError)
    if high < low:
        raise ShapeError(f"max_{axis} is {high!r}, below min_{axis} at {low!r}; swap them")
    return low, high


class OBB(_Rectangle):
    """A box turned by `angle` radians about its centre."""

    __slots__ = ()
    __match_args__ = _NAMES = ("center", "width", "height", "angle")
    _fields: tuple[Vec2, float, float, float]

    def __init__(self, center: PointLike, width: float, height: float, angle: float = 0.0) -> None:
        self._seal(
            read_point(center, "center"),
            convert.size(width, "width", ShapeError),
            convert.size(height, "height", ShapeError),
            convert.finite(angle, "angle", ShapeError),
        )

    @property
    def center(self) -> Vec2:
        """The middle."""
        return self._fields[0]

    @property
    def angle(self) -> float:
        """How far it is turned, in radians from +x toward +y."""
        return self._fields[3]

    def _size(self) -> tuple[float, float]:
        return self._fields[1:3]

    def _corners(self) -> list[complex]:
        center, width, height, angle = self._fields
        middle, rotation, x, y = complex(*center), trig.rotation_of(angle), width / 2, height / 2
        return [vec.rotate(complex(*corner), rotation) + middle for corner in ((-x, -y), (x, -y), (x, y), (-x, y))]

    def _describe(self, builder: Builder) -> None:
        self._build(builder, trig.rotation_of(self._fields[3]))

    def _mapped(self, mapping: Mapping) -> OBB:
        angle = (-self.angle if mapping.flip_x != mapping.flip_y else self.angle) + mapping.angle
        return OBB(mapping.point(self.center), self.width * mapping.factor, self.height * mapping.factor, angle)
