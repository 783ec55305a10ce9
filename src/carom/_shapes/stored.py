"""The pickle format of shapes, and what all formats share.

Stored pickles name `load_shape` in this module, so neither may ever move or be renamed.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .._values.errors import StateError, brief
from .._values.vec2 import Vec2

FORMAT = 3
_Made = TypeVar("_Made")


def plain(value: object) -> object:
    """Return a field with plain tuples for its points, and lists for its other sequences."""
    if isinstance(value, Vec2):
        return tuple(value)
    return [plain(part) for part in value] if isinstance(value, tuple) else value


def check_format(version: object, what: str) -> None:
    if type(version) is not int or version < 1:
        raise StateError(f"this pickled {what} is damaged: its format is {brief(version)}")
    if version > FORMAT:
        raise StateError(f"this {what} was pickled in format {version}, and this carom reads {FORMAT}; upgrade carom")


def own_attributes(instance: object, skipped: type) -> object:
    """Return the state that a user's subclass of `skipped` has added, as pickle expects it."""
    slots = {
        name: getattr(instance, name)
        for kind in type(instance).__mro__
        if kind not in skipped.__mro__
        for name in vars(kind)
        if type(vars(kind)[name]).__name__ == "member_descriptor" and hasattr(instance, name)
    }
    attributes = getattr(instance, "__dict__", None) or None
    return (attributes, slots) if slots else attributes


def set_attributes(instance: object, attributes: Any) -> None:
    """Put back what `own_attributes` found."""
    for group in attributes if isinstance(attributes, tuple) else (attributes,):
        for name, value in (group or {}).items():
            object.__setattr__(instance, name, value)


def guarded(what: str, read: Callable[[], _Made]) -> _Made:
    try:
        return read()
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise StateError(f"this pickled {what} is damaged: {error!r}") from error


def reduce_shape(shape: Any) -> tuple[Any, ...]:
    return load_shape, (FORMAT, type(shape), plain(shape._fields)), own_attributes(shape, shape._kind())


def load_shape(version: int, kind: Any, fields: list[Any]) -> Any:
    check_format(version, "shape")
    try:
        shape = kind.__new__(kind)
        shape._restore(tuple(fields))
    except (AttributeError, TypeError, ValueError) as error:
        raise StateError(f"this pickled shape is damaged: {error}") from error
    return shape
