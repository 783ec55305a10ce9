"""Turning filled rings and thick lines into triangles, for OpenGL. Points are complex numbers."""

import cmath
import math
from itertools import pairwise

from ..._pictures.figures import CHORD_ERROR

Ring = list[complex]
_Edge = tuple[complex, complex, int]  # the end with the lower y, the other end, and the change in winding number

_THINNEST_BAND = 1e-3  # pixels; edges that cross closer than this to a band's side do not split it


def fill(rings: list[Ring]) -> list[complex]:
    """Return triangles that cover each point of nonzero winding number exactly once, so that translucency is even."""
    edges: list[_Edge] = [
        (a, b, 1) if a.imag < b.imag else (b, a, -1)
        for ring in rings
        for a, b in pairwise([*ring, *ring[:1]])
        if a.imag != b.imag
    ]
    edges.sort(key=lambda edge: -edge[0].imag)
    triangles: list[complex] = []
    active: list[_Edge] = []
    for low, high in pairwise(sorted({end.imag for edge in edges for end in edge[:2]})):
        active = [edge for edge in active if edge[1].imag > low]
        while edges and edges[-1][0].imag <= low:
            active.append(edges.pop())
        bands = [(low, high)]
        while bands:
            _fill_band(active, bands, triangles)
    return triangles


def _fill_band(edges: list[_Edge], bands: list[tuple[float, float]], triangles: list[complex]) -> None:
    """Take a horizontal band and cover it with trapezoids, or split it in two where edges cross."""
    low, high = bands.pop()
    sides = sorted(((_x_at(a, b, low), _x_at(a, b, high), step) for a, b, step in edges), key=lambda s: s[0] + s[1])
    for left, right in pairwise(sides):
        low_gap, high_gap = right[0] - left[0], right[1] - left[1]
        if low_gap * high_gap < 0:
            y = low + (high - low) * low_gap / (low_gap - high_gap)
            if low + _THINNEST_BAND < y < high - _THINNEST_BAND:
                bands += (low, y), (y, high)
                return
    winding, a, b = 0, 0j, 0j
    for low_x, high_x, step in sides:
        c, d = complex(low_x, low), complex(high_x, high)
        if not winding:
            a, b = c, d
        winding += step
        if not winding:
            triangles += a, c, d, a, d, b


def _x_at(a: complex, b: complex, y: float) -> float:
    return a.real + (b.real - a.real) * ((y - a.imag) / (b.imag - a.imag))


def fans(rings: list[Ring]) -> list[complex]:
    """Return triangles for convex rings. This is quicker than `fill`, but covers their overlaps twice."""
    return [corner for ring in rings for a, b in pairwise(ring[1:]) for corner in (ring[0], a, b)]


def disc(center: complex, radius: float) -> Ring:
    steps = max(8, math.ceil(math.tau * math.sqrt(radius / (8 * CHORD_ERROR))))
    return [center + cmath.rect(radius, math.tau * step / steps) for step in range(steps)]


def stroke(chain: list[complex], width: float) -> list[Ring]:
    """Return convex rings, all wound the same way, that make up a thick line with round joins and ends."""
    rings = [disc(point, width / 2) for point in dict.fromkeys(chain)]
    for a, b in pairwise(chain):
        if a != b:
            side = (b - a) / abs(b - a) * 0.5j * width
            rings.append([a - side, b - side, b + side, a + side])
    return rings
