"""Cuts paths that reach far outside a surface, which pygame would take minutes over, or overflow on."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise

from ._figures import SAG, Path


def clipped(path: Path, at: complex, turn: complex, low: complex, high: complex, closed: bool) -> list[complex]:
    """Return the path's corners, with all that lies outside the box laid along its sides."""
    scale, heading = cmath.polar(turn)
    points: list[complex] = []
    for x, y, radius, start, sweep in path.nodes:
        center = at + turn * complex(x, y)
        points.append(center + cmath.rect(radius * scale, start + heading))
        if radius:
            points += _arc(center, radius * scale, start + heading, sweep, low, high)
    if closed:
        points.append(points[0])
    for _ in range(2):  # x, then y by swapping the axes
        points = [_swapped(point) for point in _between(points, low.real, high.real)]
        low, high = _swapped(low), _swapped(high)
    return points


def _arc(center: complex, radius: float, start: float, sweep: float, low: complex, high: complex) -> Iterator[complex]:
    """Yield the points after the first, close together only near the box."""
    middle, reach = center + cmath.rect(radius, start + sweep / 2), radius * sweep / 2
    near = math.hypot(*(max(a - b, b - c, 0) for a, b, c in _by_axis(low, middle, high))) <= reach
    if near and radius * sweep * sweep > 8 * SAG and sweep > 1e-12:
        yield from _arc(center, radius, start, sweep / 2, low, high)
        yield from _arc(center, radius, start + sweep / 2, sweep / 2, low, high)
    else:
        yield center + cmath.rect(radius, start + sweep)


def _between(points: list[complex], least: float, most: float) -> Iterator[complex]:
    """Yield the chain with x held to a range, and a corner added wherever it crosses an end of that."""
    for a, b in pairwise([points[0], *points]):
        for side in (least, most) if a.real < b.real else (most, least):
            if min(a.real, b.real) < side < max(a.real, b.real):
                yield complex(side, a.imag + (b.imag - a.imag) * ((side - a.real) / (b.real - a.real)))
        yield complex(min(max(b.real, least), most), b.imag)


def _by_axis(*points: complex) -> tuple[list[float], list[float]]:
    return [point.real for point in points], [point.imag for point in points]


def _swapped(point: complex) -> complex:
    return complex(point.imag, point.real)
