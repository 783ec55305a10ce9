"""Writes pairs of numbers back into the container that a caller gave them in."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from .errors import brief
from .vec2 import Vec2


def writer_of(target: Any, name: str) -> Callable[[Any], None]:
    """Return a function that writes a flat view of as many numbers into `target`, or refuse a target that cannot."""
    if isinstance(target, list):
        return partial(_write_list, target)
    try:
        view = memoryview(target)
    except (TypeError, ValueError):
        view = None
    if view is None or view.readonly or view.format not in ("d", "f"):
        raise TypeError(
            f'{name} is changed in place, so it must be a list, an array("d") or a writable NumPy array of floats, '
            f"not {brief(target)}"
        )
    return partial(_write_view, view)


def _write_view(view: Any, numbers: Any) -> None:
    if view.c_contiguous and view.nbytes:
        view.cast("B").cast(view.format)[:] = numbers if view.format == "d" else array("f", numbers)
        return
    for k, number in enumerate(numbers):
        view[divmod(k, 2) if view.ndim == 2 else k] = number


def _write_list(target: list[Any], numbers: Any) -> None:
    """A row that can change, such as a list or pygame's `Vector2`, does. Any other is replaced."""
    if len(target) == len(numbers):
        target[:] = numbers
        return
    shared = len(set(map(id, target))) < len(target)  # as in [[0, 0]] * n
    for row, pair in enumerate(zip(numbers[::2], numbers[1::2], strict=True)):
        old = target[row] = copy(target[row]) if shared else target[row]
        if hasattr(old, "__setitem__") and getattr(getattr(old, "dtype", None), "kind", "f") == "f":
            old[0], old[1] = pair
        else:
            target[row] = pair if type(old) is tuple else Vec2(*pair)
