"""Checks that turn users' arguments into plain numbers, or say what is wrong with them."""

from array import array
from math import ldexp
from operator import index
from typing import Any

from .._native import buffers, objects, vec
from .errors import LimitError, brief

ALL_BITS = 0xFFFFFFFFFFFFFFFF


def real(value: Any, name: str) -> float:
    """Return any float, NaN and infinity too."""
    if type(value) is float:
        return value
    try:
        if type(value) is int:
            return float(value)
        if is_complex(value):
            raise TypeError
        return ldexp(value, 0)  # unlike float(), this takes no text
    except TypeError:
        kind = "real number" if is_complex(value) else "number"
        raise TypeError(f"{name} must be a {kind}, not {brief(value)}") from None
    except OverflowError:
        raise LimitError(f"{name} is {brief(value)}, too large for a float; use a smaller number") from None


def is_complex(value: Any) -> bool:
    """Say whether a value is complex. NumPy's would turn into a float, and lose its imaginary part."""
    if isinstance(value, float):
        return False
    return isinstance(value, complex) or getattr(getattr(value, "dtype", None), "kind", None) == "c"


def readable(value: Any, name: str) -> Any:
    """Return a value as it is, or a `memoryview` as a list: one that has rows, or is released, cannot be iterated."""
    if type(value) is not memoryview:
        if not isinstance(value, (tuple, list)):
            check_unmasked(value, name)
        return value
    check_open(value, name)
    check_typed(value, name)
    try:
        return value.tolist()
    except NotImplementedError:
        raise TypeError(f"{name} must hold plain real numbers, not a memoryview of format {value.format!r}") from None


def check_open(value: Any, name: str) -> None:
    if type(value) is memoryview:
        try:
            _ = value.ndim
        except ValueError:
            raise ValueError(f"{name} is a memoryview that has been released; pass it before releasing it") from None


def check_typed(view: Any, name: str) -> None:
    """Refuse a view of raw bytes, which may hold numbers of any type. An array of small numbers has an `itemsize`."""
    if view.format == "B" and view.ndim == 1 and len(view) and getattr(view.obj, "itemsize", 0) != 1:
        raise TypeError(
            f"{name} is a buffer of raw bytes; say what numbers they hold, as in memoryview(data).cast('d')"
        )


def check_unmasked(value: Any, name: str) -> None:
    """Refuse a NumPy array in which values are masked, since the numbers under a mask mean nothing."""
    mask = getattr(value, "mask", None)
    if mask is not None and hasattr(value, "filled") and mask.any():
        raise ValueError(f"{name} has masked values; leave those rows out, or give them values with .filled()")


def finite(value: Any, name: str, error: Any) -> float:
    number = real(value, name)
    if number - number != 0:
        raise error(f"{name} must be a finite number, not {brief(value)}")
    return number


def coordinate(value: Any, name: str, error: Any) -> float:
    number = finite(value, name, error)
    if abs(number) > 1e12:
        raise LimitError(f"{name} is {brief(value)}, past the limit of ±1e12; use larger units")
    return number


def size(value: Any, name: str, error: Any) -> float:
    number = finite(value, name, error)
    if number < 0:
        raise error(f"{name} must be 0 or more, not {brief(value)}")
    if number > 2e12:
        raise LimitError(f"{name} is {brief(value)}, which reaches past the limit of ±1e12; use larger units")
    return number + 0.0


def pair(value: Any, name: str, error: Any) -> complex:
    """Return any two-number sequence, unchecked for range."""
    if objects.is_plain_pair(value):
        return vec.of(objects.plain_item(value, 0), objects.plain_item(value, 1))
    if not isinstance(value, (tuple, list)):
        if isinstance(value, (str, bytes, bytearray, dict)) or not hasattr(value, "__getitem__"):
            raise TypeError(f"{name} must be a pair of numbers such as (3, 4), not {brief(value)}")
        if type(value) is memoryview:
            value = readable(value, name)
    try:
        if len(value) == 2:
            return vec.of(real(value[0], name), real(value[1], name))
    except (TypeError, LookupError):
        kind = "real numbers" if is_complex(value) else "numbers"
        raise TypeError(f"{name} must be a pair of {kind} such as (3, 4), not {brief(value)}") from None
    raise error(f"{name} must have exactly two numbers, x and y, not {brief(value)}")


def numbers(values: Any, name: str, width: int) -> Any:
    """Return numbers, or if `width` is 2 perhaps pairs, as a flat `array` of floats, unchecked for range."""
    items = list(readable(values, name))  # a copy, because converting one may change the caller's list
    rows = width == 2 and len(items) > 0 and hasattr(items[0], "__len__")
    found = array("d", [0.0]) * (len(items) * (2 if rows else 1))
    view = memoryview(found)
    out = buffers.doubles(view)
    for k in range(len(items)):
        try:
            if rows:
                both = pair(items[k], name, ValueError)
                out[2 * k], out[2 * k + 1] = both.real, both.imag
            else:
                out[k] = real(items[k], name)
        except (TypeError, ValueError) as error:
            raise with_place(error, name, k) from None
    return found


def with_place(error: Exception, name: str, index: int) -> Exception:
    """Say which item an error of this module is about. Naming each in advance would cost more than reading it."""
    if str(error).startswith(name + " "):
        error.args = (f"{name}[{index}]{str(error).removeprefix(name)}",)
    return error


def within(value: Any, name: str, error: Any, limit: float) -> complex:
    found = pair(value, name, error)
    if abs(found.real) <= limit and abs(found.imag) <= limit:
        return found
    if found.real - found.real != 0 or found.imag - found.imag != 0:
        raise error(f"{name} must be two finite numbers, not {brief(value)}")
    raise LimitError(f"{name} is {brief(value)}, past the limit of ±1e12; use larger units")


def point(value: Any, name: str, error: Any) -> complex:
    return within(value, name, error, 1e12)


def offset(value: Any, name: str, error: Any) -> complex:
    """Return a move, which may span the whole range of coordinates."""
    return within(value, name, error, 2e12)


def direction(value: Any, name: str) -> complex:
    found = point(value, name, ValueError)
    if vec.is_zero(found):
        raise ValueError(f"{name} must be a direction such as (0, -1), or None, not {brief(value)}")
    return found


def one_way(value: Any) -> complex:
    """Return the open side, or zero for none."""
    return vec.of(0.0, 0.0) if value is None else direction(value, "one_way")


def bounce(value: Any) -> float:
    """Return a bounce, or -1 for none."""
    if value is None:
        return -1.0
    ratio = size(value, "bounce", ValueError)
    if ratio > 1000:
        raise ValueError(f"bounce is {brief(value)}, but it is a ratio of speeds: 0 stops, 1 keeps it; at most 1000")
    return ratio


def whole(value: Any, name: str, least: int) -> int:
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {brief(value)}") from None
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {brief(value)}")
    return int(number)


def bits(value: Any, name: str) -> int:
    """Return 64 layer bits. A negative number, such as `~4`, is read in two's complement."""
    try:
        number = int(index(value))
    except TypeError:
        raise TypeError(f"{name} must be an int or an enum.IntFlag, not {brief(value)}") from None
    if not -0x10000000000000000 <= number <= 0xFFFFFFFFFFFFFFFF:
        raise LimitError(f"{name} is {brief(value)}, but layers have 64 bits; use bits 0 to 63")
    return number & 0xFFFFFFFFFFFFFFFF


def switch(value: Any, name: str) -> bool:
    if value is True or value is False:
        return bool(value)
    scalar = (hasattr(value, "__index__") or hasattr(value, "dtype")) and not hasattr(value, "__len__")
    if scalar and not is_complex(value) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {brief(value)}")
