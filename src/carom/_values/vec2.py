# cython: binding=True
"""The point type that carom returns."""

from __future__ import annotations

import math
from collections.abc import Iterator
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Protocol

from .._native import objects, vec
from . import convert, trig
from .errors import brief

_make = tuple.__new__


class PointLike(Protocol):
    """Any sequence of two numbers: a tuple, a list, a `pygame.Vector2`, a NumPy row."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...


class Vec2(tuple[float, float]):
    """A point or direction: a tuple `(x, y)` that does vector arithmetic.

    >>> Vec2(3, 4) + (1, 1)
    Vec2(4.0, 5.0)
    """

    __slots__ = ()

    def __new__(cls, x: float, y: float) -> Vec2:
        """Make a vector from its two coordinates."""
        return _make(cls, (convert.real(x, "x"), convert.real(y, "y")))

    if TYPE_CHECKING:

        @property
        def x(self) -> float: ...
        @property
        def y(self) -> float: ...

    else:
        x = property(itemgetter(0), doc="The first coordinate.")
        y = property(itemgetter(1), doc="The second coordinate.")

    @property
    def length(self) -> float:
        """The distance from the origin."""
        mine = plain(self)
        size = vec.largest(mine)
        if 1e-140 < size < 1e140 or size in (0, math.inf):
            return vec.length(mine)
        return size * vec.length(vec.of(mine.real / size, mine.imag / size))

    @property
    def angle(self) -> float:
        """The angle from +x toward +y, in radians from -π to π."""
        x, y = self
        rough = math.atan2(y, x)
        if x == 0 or y == 0 or abs(x) == abs(y) or not (math.isfinite(x) and math.isfinite(y)):
            return rough
        # Platforms differ in the last digit of atan2, so only its leading digits are used.
        base = round(rough * 128) / 128
        rest = vec.unrotate(self._tamed(), trig.rotation_of(base))
        slope = rest.imag / rest.real
        z = slope * slope
        return base + slope * (1 - z * (1.0 / 3 - z * (1.0 / 5 - z / 7)))

    def dot(self, other: PointLike) -> float:
        """Return the dot product."""
        return vec.dot(plain(self), convert.pair(other, "other", ValueError))

    def cross(self, other: PointLike) -> float:
        """Return `x * other.y - y * other.x`."""
        return vec.cross(plain(self), convert.pair(other, "other", ValueError))

    def normalized(self) -> Vec2:
        """Return the same direction with length 1. The zero vector stays zero."""
        length = self.length
        if 1e-140 < length < 1e140:
            return self / length
        return of(vec.unit(self._tamed())) if length else self

    def rotated(self, angle: float) -> Vec2:
        """Return this vector turned by `angle` radians, from +x toward +y."""
        return of(vec.rotate(plain(self), trig.rotation_of(convert.finite(angle, "angle", ValueError))))

    def reflected(self, normal: PointLike) -> Vec2:
        """Return this vector bounced off a surface with that normal, which may have any length."""
        across = of(convert.pair(normal, "normal", ValueError))
        if not any(across) or not all(map(math.isfinite, across)):
            raise ValueError(f"normal must be a direction such as (0, -1), not {brief(normal)}")
        unit, mine = vec.unit(across._tamed()), plain(self)
        return of(vec.along(mine, unit, -2 * vec.dot(mine, unit)))

    def _tamed(self) -> complex:
        """Return the same direction, scaled exactly so that squares neither overflow nor vanish."""
        exponent = math.frexp(max(abs(self[0]), abs(self[1])))[1]
        return complex(math.ldexp(self[0], -exponent), math.ldexp(self[1], -exponent))

    def __add__(self, other: PointLike) -> Vec2:
        total = plain(self) + convert.pair(other, "what is added to a Vec2", ValueError)
        return make(total.real, total.imag)

    __radd__ = __add__

    def __sub__(self, other: PointLike) -> Vec2:
        rest = plain(self) - convert.pair(other, "what is subtracted from a Vec2", ValueError)
        return make(rest.real, rest.imag)

    def __rsub__(self, other: PointLike) -> Vec2:
        rest = convert.pair(other, "what a Vec2 is subtracted from", ValueError) - plain(self)
        return make(rest.real, rest.imag)

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return of(vec.scale(plain(self), convert.real(factor, "a Vec2's factor")))

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, divisor: float) -> Vec2:
        number, mine = convert.real(divisor, "a Vec2's divisor"), plain(self)
        if number == 0:
            raise ZeroDivisionError("a Vec2's divisor is 0")
        return of(vec.of(mine.real / number, mine.imag / number))

    def __neg__(self) -> Vec2:
        return of(-plain(self))

    def __getnewargs__(self) -> tuple[float, float]:
        return self[0], self[1]

    def __repr__(self) -> str:
        return f"Vec2({self[0]!r}, {self[1]!r})"


def make(x: float, y: float) -> Vec2:
    made = objects.pair(Vec2, x, y)
    objects.untrack(made)
    return made


def plain(vector: Any) -> complex:
    return vec.of(vector[0], vector[1])


def of(value: complex) -> Vec2:
    """Turn a kernel's vector into a user's. Adding zero clears the sign of -0.0."""
    return make(value.real + 0.0, value.imag + 0.0)
