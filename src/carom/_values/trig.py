"""Sine and cosine with the same bits on every platform, exact at quarter turns."""

import math

from .._native import num, vec


def rotation_of(angle: float) -> complex:
    """Return (cos, sin) of a finite angle. The headers beside `simd.h` hold the same steps."""
    if abs(angle) > 1e6:  # past this, the products below are no longer exact
        angle = math.fmod(angle, 6.283185307179586)
    # Adding and taking away 1.5 * 2**52 rounds to a whole number.
    quarters = (angle * 0.6366197723675814 + 6755399441055744.0) - 6755399441055744.0
    x = (angle - quarters * 1.5707963267341256) - quarters * 6.077100506506192e-11
    if abs(x) <= abs(angle) * 2.220446049250313e-16:  # as near to a quarter turn as a float can be
        x = 0.0
    z = x * x

    # Taylor series; the first terms left out are below 1e-17 for |x| <= pi / 4.
    sine = -1.0 / 1307674368000.0 + z * (1.0 / 355687428096000.0)
    sine = -1.0 / 39916800.0 + z * (1.0 / 6227020800.0 + z * sine)
    sine = -1.0 / 5040.0 + z * (1.0 / 362880.0 + z * sine)
    sine = x + x * z * (-1.0 / 6.0 + z * (1.0 / 120.0 + z * sine))
    cosine = -1.0 / 87178291200.0 + z * (1.0 / 20922789888000.0)
    cosine = -1.0 / 3628800.0 + z * (1.0 / 479001600.0 + z * cosine)
    cosine = -1.0 / 720.0 + z * (1.0 / 40320.0 + z * cosine)
    cosine = 1.0 + z * (-0.5 + z * (1.0 / 24.0 + z * cosine))
    if abs(abs(x) - 0.7853981633974483) <= abs(angle) * 2.220446049250313e-16:  # diagonals stay diagonal
        cosine = 0.7071067811865476
        sine = cosine if x > 0 else -cosine

    quadrant = num.floor(quarters) & 3
    if quadrant & 1:
        cosine, sine = 0.0 - sine, cosine
    if quadrant & 2:
        cosine, sine = 0.0 - cosine, 0.0 - sine
    return vec.of(cosine, sine)


def short_way(angle: float) -> float:
    """Return the same turn between -pi and pi."""
    if abs(angle) <= 3.141592653589793:
        return angle
    angle = math.fmod(angle, 6.283185307179586)
    if angle > 3.141592653589793:
        return angle - 6.283185307179586
    return angle + 6.283185307179586 if angle < -3.141592653589793 else angle
