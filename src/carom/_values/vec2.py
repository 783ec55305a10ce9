# cython: binding=True
"""The point type that carom returns."""

from __future__ import annotations

import math
from collections.abc import Iterator
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Protocol

from .._native import objects, slots, vec
from . import convert, trig
from .errors import brief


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
        first, second = convert.real(x, "x"), convert.real(y, "y")
        return make(first, second) if cls is _kind else tuple.__new__(cls, (first, second))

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
        return length_of(plain(self))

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

    def distance_to(self, other: PointLike) -> float:
        """Return the distance to another point."""
        return length_of(convert.pair(other, "other", ValueError) - plain(self))

    def lerp(self, other: PointLike, fraction: float) -> Vec2:
        """Return the point that far along the way to `other`: this one at 0, `other` at 1, and beyond them outside."""
        start, end = plain(self), convert.pair(other, "other", ValueError)
        part = convert.finite(fraction, "fraction", ValueError)
        # Measured from the nearer end, both ends come out exactly.
        return of(vec.along(start, end - start, part) if part < 0.5 else vec.along(end, end - start, part - 1))

    def move_towards(self, target: PointLike, distance: float) -> Vec2:
        """Return this point moved `distance` toward `target`, and never past it. A negative distance leads away."""
        start, end = plain(self), convert.pair(target, "target", ValueError)
        step, gap = convert.real(distance, "distance"), length_of(end - start)
        if gap == 0 or step >= gap:
            return of(end)
        return of(vec.along(start, plain(of(end - start).normalized()), convert.finite(step, "distance", ValueError)))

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
        return add(self, other)

    __radd__ = __add__

    def __sub__(self, other: PointLike) -> Vec2:
        return subtract(self, other)

    def __rsub__(self, other: PointLike) -> Vec2:
        return subtract_from(self, other)

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return multiply(self, factor)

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


_kind = Vec2  # a C variable, when compiled


def make(x: float, y: float) -> Vec2:
    return slots.pair(_kind, x, y)


def plain(vector: Any) -> complex:
    if objects.is_plain_pair(vector):
        return vec.of(objects.plain_item(vector, 0), objects.plain_item(vector, 1))
    return vec.of(vector[0], vector[1])


def length_of(value: complex) -> float:
    size = vec.largest(value)
    if 1e-140 < size < 1e140 or size in (0, math.inf):
        return vec.length(value)
    return size * vec.length(vec.of(value.real / size, value.imag / size))


def of(value: complex) -> Vec2:
    """Turn a kernel's vector into a user's. Adding zero clears the sign of -0.0."""
    return make(value.real + 0.0, value.imag + 0.0)


def add(vector: Any, other: Any) -> Vec2:
    total = plain(vector) + convert.pair(other, "what is added to a Vec2", ValueError)
    return make(total.real, total.imag)


def subtract(vector: Any, other: Any) -> Vec2:
    rest = plain(vector) - convert.pair(other, "what is subtracted from a Vec2", ValueError)
    return make(rest.real, rest.imag)


def subtract_from(vector: Any, other: Any) -> Vec2:
    rest = convert.pair(other, "what a Vec2 is subtracted from", ValueError) - plain(vector)
    return make(rest.real, rest.imag)


def multiply(vector: Any, factor: Any) -> Vec2:
    return of(vec.scale(plain(vector), convert.real(factor, "a Vec2's factor")))


def plus(left: Any, right: Any) -> Vec2:
    return add(left, right) if type(left) is _kind else add(right, left)


def minus(left: Any, right: Any) -> Vec2:
    return subtract(left, right) if type(left) is _kind else subtract_from(right, left)


def times(left: Any, right: Any) -> Vec2:
    return multiply(left, right) if type(left) is _kind else multiply(right, left)


slots.speed_up_pairs(Vec2, plus, minus, times)
