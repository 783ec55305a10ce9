"""Reading, cleaning and measuring lists of corners."""

import math
from collections.abc import Iterable
from itertools import islice

from .._values import convert
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike

MAX_CORNERS = 100_000
_MAX_READ = 10 * MAX_CORNERS  # repeats and collinear points do not count, but an endless iterator must end


def read_points(points: Iterable[PointLike], name: str) -> list[complex]:
    if isinstance(points, (str, bytes)) or not isinstance(points, Iterable):
        raise TypeError(f"{name} must be a list of points such as [(0, 0), (4, 0), (0, 3)], not {brief(points)}")
    given = list(islice(points, _MAX_READ + 1))
    if len(given) > _MAX_READ:
        check_count(len(given), name)
    read: list[complex] = []
    try:
        for point in given:
            read.append(convert.point(point, name, ShapeError))
    except (TypeError, ValueError) as error:
        raise convert.with_place(error, name, len(read)) from None
    return read


def check_count(count: int, name: str) -> None:
    if count > MAX_CORNERS:
        raise LimitError(
            f"{name} asks for {count:,} corners, past the limit of {MAX_CORNERS:,}; simplify the outline, "
            "or split it into a Compound"
        )


def bend(a: complex, b: complex, c: complex) -> float:
    """Return a positive number if the path turns left at `b`, and 0 if it goes straight on or straight back."""
    return (b.real - a.real) * (c.imag - b.imag) - (b.imag - a.imag) * (c.real - b.real)


def cleaned(points: list[complex]) -> list[complex]:
    """Drop repeated, closing and collinear points from a ring."""
    kept: list[complex] = []
    for point in points:
        while len(kept) > 1 and bend(kept[-2], kept[-1], point) == 0:
            kept.pop()
        if not kept or kept[-1] != point:
            kept.append(point)
    first = 0
    while len(kept) - first > 2:
        if bend(kept[-2], kept[-1], kept[first]) == 0:
            kept.pop()
        elif bend(kept[-1], kept[first], kept[first + 1]) == 0:
            first += 1
        else:
            break
    return kept[first:]


def edges(ring: list[complex]) -> Iterable[tuple[complex, complex]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def signed_area(ring: list[complex]) -> float:
    origin = ring[0]
    return 0.5 * math.fsum([bend(origin, a, b) for a, b in edges(ring)])


def moment(ring: list[complex], origin: complex) -> tuple[float, float]:
    """Return the ring's signed area times its centroid, measured from `origin`."""
    parts = [(bend(origin, a, b), (a - origin) + (b - origin)) for a, b in edges(ring)]
    return math.fsum([w * p.real for w, p in parts]) / 6, math.fsum([w * p.imag for w, p in parts]) / 6


def oriented(rings: list[list[complex]]) -> list[list[complex]]:
    """Put the inside to the left of every edge. The first ring is the outside."""
    return [ring if (signed_area(ring) > 0) == (index == 0) else ring[::-1] for index, ring in enumerate(rings)]


def is_convex(ring: list[complex]) -> bool:
    """Say whether a ring with the inside to its left turns left everywhere, and goes round only once."""
    if any(bend(ring[k - 2], ring[k - 1], ring[k]) <= 0 for k in range(len(ring))):
        return False
    rising = [b.imag > a.imag for a, b in edges(ring) if a.imag != b.imag]
    return sum(rising[k] != rising[k - 1] for k in range(len(rising))) == 2


def hull(points: list[complex]) -> list[complex]:
    """Return the convex hull, by Andrew's monotone chain."""
    ordered = sorted(set(points), key=lambda point: (point.real, point.imag))
    found: list[complex] = []
    for run in ordered, ordered[::-1]:
        half: list[complex] = []
        for point in run:
            while len(half) > 1 and bend(half[-2], half[-1], point) <= 0:
                half.pop()
            half.append(point)
        found += half[:-1]
    return found
