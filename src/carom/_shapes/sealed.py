"""The checked arguments that a shape holds, and the readers of the commonest."""

from __future__ import annotations

from typing import Any

from .._native import slots
from .._native.runtime import COMPILED
from .._values import convert, vec2
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from . import solid
from .solid import Solid


class Sealed(Solid):
    """A solid whose fields are set once."""

    __slots__ = ()

    def _seal(self, *fields: object) -> None:
        hold(self, fields)

    def _seal_circle(self, center: PointLike, radius: float) -> None:
        hold(self, read_circle(center, radius))


def hold(shape: Any, fields: tuple[object, ...]) -> None:
    # A compiled shape has no other use for `_slot`, and `hasattr` would cost more than all the rest.
    if (_compiled and shape._slot != 0) or (not _compiled and hasattr(shape, "_fields")):
        raise TypeError(f"a {type(shape).__name__} is immutable; make a new one instead of calling __init__ again")
    shape._fields = fields
    if _compiled:
        shape._slot = 1
    else:
        shape._start()


def read_circle(center: PointLike, radius: float) -> tuple[Vec2, float]:
    middle, size = read_point(center, "center"), read_radius(radius, "radius")
    return middle, radius if type(radius) is float and size != 0 else size  # zero may have had a sign


def start_circle(circle: Any, center: PointLike, radius: float) -> tuple[Vec2, float]:
    circle._slot = 1
    return read_circle(center, radius)


def speed_up_circles(kind: Any) -> None:
    """Let the class skip its `__init__`, which does the same: games make and test circles by the thousand."""
    slots.set_initializer(kind, kind._fields, start_circle)
    slots.set_shortcut(Solid.overlaps, kind, solid.circles_overlap)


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
