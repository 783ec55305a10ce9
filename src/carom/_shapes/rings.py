"""Reading, cleaning and measuring lists of corners."""

from collections.abc import Iterable
from itertools import islice
from math import fsum, inf
from operator import attrgetter

from .._native import boxes, vec
from .._values import convert, vec2
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike, Vec2

MAX_CORNERS = 100_000
_MAX_READ = 10 * MAX_CORNERS  # repeats and collinear points do not count, but an endless iterator must end


def read_points(points: Iterable[PointLike], name: str) -> list[complex]:
    if not isinstance(points, (list, tuple)):
        points = convert.readable(points, name)
        if isinstance(points, (str, bytes, set, frozenset)) or not isinstance(points, Iterable):
            raise TypeError(f"{name} must be a list of points such as [(0, 0), (4, 0), (0, 3)], not {brief(points)}")
    given = points[: _MAX_READ + 1] if type(points) is list else list(islice(points, _MAX_READ + 1))
    if len(given) > _MAX_READ:
        check_count(len(given), name)
    read: list[complex] = []
    try:
        for point in given:
            read.append(convert.point(point, name, ShapeError))
    except (TypeError, ValueError) as error:
        raise convert.with_place(error, name, len(read)) from None
    return read


def as_vectors(ring: list[complex]) -> tuple[Vec2, ...]:
    vectors = [vec2.of(point) for point in ring]
    return tuple(vectors)


def restored(points: Iterable[PointLike]) -> tuple[Vec2, ...]:
    """Return the corners of a ring that was sound once, less those that rounding has put in line."""
    ring = read_points(points, "points")
    if len(ring) < 3:
        raise ShapeError("a ring has fewer than 3 corners")
    return as_vectors(tidied(ring))


def tidied(ring: list[complex]) -> list[complex]:
    clean = cleaned(ring)
    return clean if len(clean) > 2 else ring


def mapped(
    points: tuple[Vec2, ...], pivot: complex, x_factor: float, y_factor: float, rotation: complex, target: complex
) -> list[Vec2]:
    """Scale points about `pivot`, turn them about it, then put it at `target`."""
    found = []
    for point in points:
        offset = vec2.plain(point) - pivot
        found.append(vec2.of(vec.rotate(vec.of(offset.real * x_factor, offset.imag * y_factor), rotation) + target))
    return found


def spread(spokes: list[complex], center: complex, radius: float) -> list[complex]:
    return [vec.along(center, spoke, radius) for spoke in spokes]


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
    origin, count = ring[0], len(ring)
    return 0.5 * fsum([bend(origin, ring[k - 1], ring[k]) for k in range(count)])


def area_error(ring: list[complex]) -> float:
    """Return the area that rounding alone could give to a ring that has none."""
    box = boxes.empty()
    for point in ring:
        box = boxes.union(box, boxes.around(point, 0.0, 0.0))
    return boxes.size(box) * boxes.magnitude(box) * 2.220446049250313e-16


def moment(ring: list[complex], origin: complex) -> tuple[float, float]:
    """Return the ring's signed area times its centroid, measured from `origin`."""
    xs, ys = [], []
    for k in range(len(ring)):
        a, b = ring[k - 1], ring[k]
        part = vec.scale((a - origin) + (b - origin), bend(origin, a, b))
        xs.append(part.real)
        ys.append(part.imag)
    return fsum(xs) / 6, fsum(ys) / 6


def centroid(rings: list[list[complex]], area: float, origin: complex) -> complex:
    area = area or inf
    moments = [moment(ring, origin) for ring in rings]
    return origin + complex(fsum([x for x, _ in moments]) / area, fsum([y for _, y in moments]) / area)


def oriented(rings: list[list[complex]]) -> list[list[complex]]:
    """Put the inside to the left of every edge. The first ring is the outside."""
    return [ring if (signed_area(ring) > 0) == (index == 0) else ring[::-1] for index, ring in enumerate(rings)]


def is_convex(ring: list[complex]) -> bool:
    """Say whether a ring with the inside to its left turns left everywhere, and goes round only once."""
    lows = 0
    for k in range(len(ring)):
        a, b, c = ring[k - 2], ring[k - 1], ring[k]
        if bend(a, b, c) <= 0:
            return False
        lows += a.imag > b.imag and c.imag >= b.imag
    return lows == 1


def hull(points: list[complex]) -> list[complex]:
    """Return the convex hull, by Andrew's monotone chain."""
    ordered = sorted(set(points), key=attrgetter("real", "imag"))
    found: list[complex] = []
    for run in ordered, ordered[::-1]:
        half: list[complex] = []
        for point in run:
            while len(half) > 1 and bend(half[-2], half[-1], point) <= 0:
                half.pop()
            half.append(point)
        found += half[:-1]
    return found
