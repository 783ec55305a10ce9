"""What every shape has: value semantics, transforms and pickling."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeAlias

from .._native import vec
from .._values import convert, trig, vec2
from .._values.errors import ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from . import stored
from .mapping import Mapping
from .sealed import Sealed
from .solid import Solid, as_solid

if TYPE_CHECKING:
    from .rectangles import AABB

OUTLINE_STEPS = 64  # straight stretches in a whole circle's outline


class RectLike(Protocol):
    """Anything with four sides, such as a `pygame.Rect`."""

    @property
    def left(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def bottom(self) -> float: ...


ShapeLike: TypeAlias = Solid | RectLike


class Shape(Sealed):
    """The base of all shapes: immutable, hashable, picklable, solid and closed."""

    __slots__ = ("__weakref__", "_fields", "_figure")

    _NAMES: ClassVar[tuple[str, ...]] = ()
    _fields: tuple[Any, ...]
    _figure: Any  # the outline that carom.debug draws, once it has

    def _restore(self, fields: tuple[Any, ...]) -> None:
        """Fill in an unpickled shape, checking what the pickle holds."""
        self._kind().__init__(self, *fields)

    def _kind(self) -> type[Shape]:
        """Return carom's own class, for an instance of a user's subclass too."""
        return next(kind for kind in type(self).__mro__ if "_NAMES" in vars(kind))

    def _mapped(self, mapping: Mapping) -> Any:
        raise NotImplementedError

    def _weight(self) -> tuple[float, float]:
        """Return the area and the length, by which a compound finds its centroid."""
        raise NotImplementedError

    @property
    def bounds(self) -> AABB:
        """The smallest axis-aligned box around the shape."""
        return bounds_of(self)

    @property
    def center(self) -> Vec2:
        """The centroid."""
        raise NotImplementedError

    def outline(self) -> list[list[Vec2]]:
        """Return lists of points to draw. Arcs become short lines, and a ring does not repeat its first point."""
        raise NotImplementedError

    def moved(self, offset: PointLike) -> Self:
        """Return the shape moved by `offset`."""
        moved: Self = self._mapped(Mapping(0j, convert.offset(offset, "offset", ShapeError)))
        return moved

    def centered(self) -> Self:
        """Return the shape with its `center` on the origin, ready to turn in place as a collider."""
        return self.moved(-self.center)

    def rotated(self, angle: float, pivot: PointLike | None = None) -> Self:
        """Return the shape turned by `angle` radians, from +x toward +y, about `pivot` (by default `center`)."""
        angle, about = convert.finite(angle, "angle", ShapeError), self._about(pivot)
        turned: Self = self._mapped(Mapping(about, about, angle=angle) if angle else Mapping(0j, 0j))
        return turned

    def scaled(self, factor: float, pivot: PointLike | None = None) -> Self:
        """Return the shape made `factor` times as large, about `pivot` (by default `center`)."""
        factor, about = convert.finite(factor, "factor", ShapeError), self._about(pivot)
        if factor < 0:
            raise ShapeError(f"factor must be 0 or more, not {factor!r}; to mirror a shape use flipped()")
        scaled: Self = self._mapped(Mapping(about, about, factor=factor) if factor != 1 else Mapping(0j, 0j))
        return scaled

    def flipped(self, x: bool = False, y: bool = False, pivot: PointLike | None = None) -> Self:
        """Return the shape mirrored about `pivot` (by default `center`): `x` swaps left and right, `y` up and down."""
        x, y, about = convert.switch(x, "x"), convert.switch(y, "y"), self._about(pivot)
        about = complex(about.real if x else 0.0, about.imag if y else 0.0)
        flipped: Self = self._mapped(Mapping(about, about, flip_x=x, flip_y=y))
        return flipped

    def transformed(
        self, a: float, b: float, c: float, d: float, e: float, f: float, *, tolerance: float | None = None
    ) -> Shape:
        """Return the shape with each point moved to `(a * x + c * y + e, b * x + d * y + f)`, as on a Canvas.

        A shape that cannot keep its kind becomes a polygon, whose lines are within `tolerance` of any arcs.
        """
        from . import affine  # noqa: PLC0415 - it is loaded at first use

        return affine.transformed(self, (a, b, c, d, e, f), tolerance)

    def _about(self, pivot: PointLike | None) -> complex:
        return complex(*self.center) if pivot is None else convert.point(pivot, "pivot", ShapeError)

    def _key(self) -> tuple[Any, ...]:
        return self._fields

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shape):
            return NotImplemented
        return type(self) is type(other) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self._NAMES, self._key()))

    def __repr__(self) -> str:
        arguments = ", ".join(repr(stored.plain(field)) for field in self._fields[: len(self._NAMES)])
        return f"{type(self).__name__}({arguments})"

    def __reduce__(self) -> tuple[Any, ...]:
        return stored.reduce_shape(self)


def bounds_of(solid: Solid) -> AABB:
    from .rectangles import AABB  # noqa: PLC0415 - that module builds on this one

    return AABB._unchecked(*solid._bounds())


def as_shape(value: Any, name: str) -> Shape:
    """Accept a shape; a collider or a rect is copied where it now stands."""
    if isinstance(value, Shape):
        return value
    solid: Any = as_solid(value, name)
    shape = solid if isinstance(solid, Shape) else getattr(solid, "placed", None)
    if not isinstance(shape, Shape):
        raise TypeError(f"{name} must be a shape, not {brief(value)}")
    return shape


def midpoint(a: Vec2, b: Vec2) -> Vec2:
    return Vec2(0.5 * (a[0] + b[0]), 0.5 * (a[1] + b[1]))


def arc_points(center: Vec2, radius: float, start: float, sweep: float) -> list[Vec2]:
    """Return points along an arc, both ends included."""
    steps = max(1, math.ceil(sweep / math.tau * OUTLINE_STEPS))
    middle = complex(*center)
    return [vec2.of(vec.along(middle, trig.rotation_of(start + sweep * k / steps), radius)) for k in range(steps + 1)]
