"""Whole numbers of a known width, and bit tricks."""

import math


def floor(x: float) -> int:
    """Round down, clamped to ±2⁶⁰ so that the result fits a C integer."""
    return math.floor(max(-(2.0**60), min(2.0**60, x)))


def whole(x: float) -> int:
    """Round down a number that is known to be small and not negative."""
    return int(x)


def wide(n: int) -> int:
    """Return `n` as 64 bits: a bare literal is a C `long`, which may have only 32."""
    return n


def low32(n: int) -> int:
    return n & 0xFFFFFFFF


def nearest32(x: float) -> int:
    """Round to the nearest whole number and keep its low 32 bits. `x` is within ±2⁵¹."""
    return round(x) & 0xFFFFFFFF


def bit(position: int) -> int:
    return 1 << position


def lowest_bit(bits: int) -> int:
    """Return the position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1


def pair(first: int, second: int) -> int:
    """Pack two numbers of 32 bits into a key that sorts by the first, then the second."""
    return first << 32 | second


def first(key: int) -> int:
    return key >> 32


def second(key: int) -> int:
    return key & 0xFFFFFFFF
