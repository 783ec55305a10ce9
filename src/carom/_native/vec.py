# header only
"""Plane vectors as complex numbers: `+` and `-` work as they are, the rest is here.

Complex `*`, `/` and `abs` are never used: their rounding depends on how Python was built.
"""

from math import sqrt


def of(x: float, y: float) -> complex:
    return complex(x, y)


def scale(v: complex, factor: float) -> complex:
    return complex(v.real * factor, v.imag * factor)


def along(start: complex, step: complex, times: float) -> complex:
    return complex(start.real + step.real * times, start.imag + step.imag * times)


def rotate(v: complex, rotation: complex) -> complex:
    """Turn `v` by the angle of the unit vector `rotation`."""
    return complex(v.real * rotation.real - v.imag * rotation.imag, v.real * rotation.imag + v.imag * rotation.real)


def unrotate(v: complex, rotation: complex) -> complex:
    return complex(v.real * rotation.real + v.imag * rotation.imag, v.imag * rotation.real - v.real * rotation.imag)


def left(v: complex) -> complex:
    """Turn `v` a quarter turn, from +x toward +y."""
    return complex(-v.imag, v.real)


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def squared(v: complex) -> float:
    return v.real * v.real + v.imag * v.imag


def length(v: complex) -> float:
    return sqrt(v.real * v.real + v.imag * v.imag)


def largest(v: complex) -> float:
    return max(abs(v.real), abs(v.imag))


def is_zero(v: complex) -> bool:
    return v.real == 0 and v.imag == 0


def unit(v: complex) -> complex:
    """Return the direction of `v`; +x for no direction."""
    size = largest(v)
    if size == 0:
        return complex(1, 0)
    if size < 1e-140:  # its square would underflow
        v = scale(v, 1e180)
    size = length(v)
    return complex(v.real / size, v.imag / size)


def within(a: complex, b: complex, reach: float) -> bool:
    """Say whether two points are at most `reach` apart: the one test of a circle against a circle."""
    return squared(a - b) <= reach * reach
