"""The checked arguments that a shape holds, and the readers of the commonest."""

from __future__ import annotations

from typing import Any

from .._native import objects
from .._native.runtime import COMPILED
from .._values import convert, vec2
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from .solid import Solid


class Sealed(Solid):
    """A solid whose fields are set once."""

    __slots__ = ()

    def _seal(self, *fields: object) -> None:
        hold(self, fields)

    def _seal_circle(self, center: PointLike, radius: float) -> None:
        seal_circle(self, center, radius)


def hold(shape: Any, fields: tuple[object, ...]) -> None:
    # A compiled shape has no other use for `_slot`, and `hasattr` would cost more than all the rest.
    if (_compiled and shape._slot != 0) or (not _compiled and hasattr(shape, "_fields")):
        raise TypeError(f"a {type(shape).__name__} is immutable; make a new one instead of calling __init__ again")
    shape._fields = fields
    if _compiled:
        shape._slot = 1
    else:
        shape._start()


def seal_circle(circle: Any, center: PointLike, radius: float) -> int:
    middle, size = read_point(center, "center"), read_radius(radius, "radius")
    hold(circle, (middle, radius if type(radius) is float and size != 0 else size))  # zero may have had a sign
    return 0


def speed_up_circles(kind: type) -> None:
    """Let the class skip its `__init__`, which does the same: games make circles by the thousand."""
    objects.set_initializer(kind, seal_circle)


def read_point(value: PointLike, name: str) -> Vec2:
    return vec2.of(convert.point(value, name, _error))


def read_radius(value: float, name: str = "radius") -> float:
    radius = convert.size(value, name, _error)
    if radius > 1e12:
        raise LimitError(f"{name} is {brief(value)}, past the limit of 1e12; use larger units")
    return radius


# These are C variables when compiled, and so need no look-up.
_compiled = COMPILED
_error = ShapeError
