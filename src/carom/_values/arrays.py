"""Reads users' buffers and sequences, as rows or flat, into flat views of float64."""

from __future__ import annotations

import functools
import sys
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

from . import convert
from .errors import brief


def numpy(caller: str) -> Any:
    try:
        import numpy as np  # noqa: PLC0415 - an extra, and slow to import
    except ImportError:
        raise ImportError(
            f"{caller} returns NumPy arrays; run `pip install numpy`, or use pairs() or pair_buffer(), which need none"
        ) from None
    return np


@functools.cache
def _numpy_if_any() -> Any:
    try:
        return numpy("")
    except ImportError:
        return None


def shaped(values: array[Any], *shape: int) -> Any:
    """Return a NumPy array of the values or, without NumPy, a `memoryview`, which cannot be empty and have rows."""
    if np := _numpy_if_any():
        return np.ndarray(shape, values.typecode, values)
    view: Any = memoryview(values)
    return view.cast("B").cast(values.typecode, shape) if values else view


def flat(values: Any, name: str, width: int) -> memoryview[float]:
    """Return `width` numbers a row. The view may share the caller's memory, and is not checked for range."""
    view = _from_buffer(values, name, width)
    if view is None:
        view = memoryview(_from_sequence(values, name, width))
    if len(view) % width:
        raise ValueError(f"{name} has {len(view)} numbers, which is not a whole number of (x, y) pairs")
    return view


def is_one(value: Any) -> bool:
    """Say whether a value is a single one, and not a collection."""
    return (not hasattr(value, "__iter__") and not hasattr(value, "__len__")) or getattr(value, "ndim", 1) == 0


def numbers(values: Any, name: str, count: int, against: str) -> memoryview[float]:
    """Return `count` numbers, from one for all or one for each."""
    convert.check_open(values, name)
    if is_one(values):
        return memoryview(array("d", [convert.finite(values, name, ValueError)]) * count)
    view = flat(values, name, 1)
    check_length(len(view), count, name, against)
    return view


def copied(view: Any) -> memoryview[float]:
    return memoryview(array("d", view.tobytes()))


def _from_buffer(values: Any, name: str, width: int) -> memoryview[float] | None:
    if isinstance(values, (list, tuple)):
        return None
    if type(values) is array and values.typecode == "d":
        return memoryview(values)
    if isinstance(values, (str, bytes, bytearray, Mapping, set, frozenset)):
        raise _wrong_type(values, name, width)
    convert.check_open(values, name)
    if type(values) is memoryview and values.format == "d" and values.ndim == 1 and values.c_contiguous:
        return memoryview(values)
    np = sys.modules.get("numpy")
    if np is not None and hasattr(values, "__array__"):
        if type(values) is not np.ndarray:
            convert.check_unmasked(values, name)
            values = np.asarray(values)  # iterating a table would give the names of its columns
        if values.dtype.kind == "O":
            return None
        if values.dtype.kind not in "fiub":
            raise TypeError(f"{name} must hold real numbers, not dtype {values.dtype}")
        values = np.asarray(values, np.float64, "C")
        if not values.flags.aligned or values.dtype.char != "d":  # a `longdouble` of 64 bits keeps its own code
            values = values.astype(np.float64)
        if values.dtype.isbuiltin == 1 and (values.shape[1:] == (width,) or values.ndim == 1):
            return memoryview(values.reshape(-1))
    try:
        view = memoryview(values)
    except TypeError:
        return None
    convert.check_typed(view, name)
    shape = view.shape or ()
    if view.nbytes == 0 and shape[:1] == (0,):
        return memoryview(array("d"))
    if len(shape) != 1 and shape[1:] != (width,):
        raise ValueError(f"{name} has shape {shape}, and must have shape {'(n, 2)' if width == 2 else '(n,)'}")
    code = view.format.lstrip("@=" + ("<" if sys.byteorder == "little" else ">"))
    if code == "d" and view.c_contiguous:
        return view.cast("B").cast("d")
    if code in tuple("dfbBhHiIlLqQ") and array(code).itemsize == view.itemsize:
        return memoryview(array("d", array(code, view.tobytes())))
    return None


def _from_sequence(values: Any, name: str, width: int) -> array[float]:
    if not isinstance(values, Iterable) and not hasattr(values, "__getitem__"):
        raise _wrong_type(values, name, width)
    found: array[float] = convert.numbers(values, name, width)
    return found


def _wrong_type(values: object, name: str, width: int) -> TypeError:
    return TypeError(f"{name} must be an array or list of {'points' if width == 2 else 'numbers'}, not {brief(values)}")


def as_list(values: Any, name: str) -> list[Any]:
    values = convert.readable(values, name)
    if isinstance(values, (str, bytes, Mapping, set, frozenset)) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be an array or list, not {brief(values)}")
    listed = values.tolist() if hasattr(values, "tolist") else list(values)
    if not isinstance(listed, list):
        raise TypeError(f"{name} must be an array or list, not {brief(values)}")
    return listed


def int64_copy(values: Any) -> array[int] | None:
    """Copy a flat buffer of 64-bit integers, with no Python object for each. For anything else, return `None`."""
    if type(values) is array:
        return values[:] if values.typecode == "q" else None
    np = sys.modules.get("numpy")
    if np is not None and type(values) is np.ndarray and values.ndim == 1 and values.dtype == np.int64:
        return array("q", values.tobytes())
    return None


def check_length(count: int, expected: int, name: str, against: str) -> None:
    if count != expected:
        raise ValueError(f"{name} has {count} rows, but there are {expected} {against}; give one for each")


def read_only(values: Any) -> Any:
    values.flags.writeable = False
    return values


def sized(values: Any, count: int) -> Any:
    view = memoryview(values)
    if view.nbytes != 8 * count or view.readonly:
        raise ValueError("the array does not fit the answer")
    return view
