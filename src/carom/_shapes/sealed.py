"""The checked arguments that a shape holds, and the readers of the commonest."""

from __future__ import annotations

from typing import Any

from .._native.runtime import COMPILED
from .._values import convert, vec2
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from .solid import Solid


class Sealed(Solid):
    """A solid whose fields are set once."""

    __slots__ = ("_held",)
    _held: Any

    @property
    def _fields(self) -> Any:
        if self._held is None:
            raise AttributeError(f"this {type(self).__name__} has no fields, because its __init__ was never called")
        return self._held

    def _seal(self, *fields: object) -> None:
        hold(self, fields)

    def _seal_circle(self, center: PointLike, radius: float) -> None:
        """Read and seal in one call, since games make circles by the thousand."""
        hold(self, (read_point(center, "center"), read_radius(radius, "radius")))


def hold(shape: Sealed, fields: tuple[object, ...]) -> None:
    if (shape._held if _compiled else getattr(shape, "_held", None)) is not None:
        raise TypeError(f"a {type(shape).__name__} is immutable; make a new one instead of calling __init__ again")
    if not _compiled:
        shape._start()
    shape._held = fields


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
