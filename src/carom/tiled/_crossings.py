"""The area that Tiled fills for a polygon that crosses itself, by the even-odd rule.

The work is done in exact fractions, so edges that run along each other or meet in one point need no special care.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from .._levels.limits import Budget
from .._levels.node import Node
from .._shapes.polygon import Polygon
from .._trace.rings import join_edges
from .._values.errors import ShapeError

Exact = tuple[Fraction | int, Fraction | int]
Edge = tuple[Exact, Exact]


def filled(points: list[complex], node: Node, budget: Budget) -> list[Polygon]:
    """Return the filled area as valid polygons; none if there is no area."""
    scale = max(number.as_integer_ratio()[1] for point in points for number in (point.real, point.imag))
    ring: list[Exact] = [(int(Fraction(point.real) * scale), int(Fraction(point.imag) * scale)) for point in points]
    rings = join_edges(_directed(_boundary(ring, node, budget), node, budget))
    areas = [sum(a[0] * b[1] - a[1] * b[0] for a, b in _edges(ring)) for ring in rings]
    outsides = sorted((k for k, area in enumerate(areas) if area > 0), key=areas.__getitem__)
    holes: defaultdict[int, list[list[Exact]]] = defaultdict(list)
    for hole in (ring for ring, area in zip(rings, areas, strict=True) if area < 0):
        budget.repair_steps.spend(sum(len(rings[k]) for k in outsides), node)
        probe = Fraction(hole[0][0] + hole[1][0], 2), Fraction(hole[0][1] + hole[1][1], 2)
        holes[next(k for k in outsides if _inside(probe, _edges(rings[k])))].append(hole)
    return [part for k in sorted(outsides) for part in _rounded([rings[k], *holes[k]], scale)]


def _rounded(rings: list[list[Exact]], scale: int) -> Iterator[Polygon]:
    """Yield the polygon in floats, less any ring so thin that rounding leaves nothing of it."""
    valid = [_polygon([(float(x / scale), float(y / scale)) for x, y in ring]) for ring in rings]
    if valid[0] is not None:
        yield Polygon(valid[0].points, [hole.points for hole in valid[1:] if hole is not None])


def _polygon(points: list[tuple[float, float]]) -> Polygon | None:
    try:
        return Polygon(points)
    except ShapeError:
        return None


def _edges(ring: list[Exact]) -> list[Edge]:
    return list(pairwise([*ring, ring[0]]))


def _side(a: Exact, b: Exact, point: Exact) -> Fraction | int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _inside(point: Exact, edges: list[Edge]) -> bool:
    """Count the edges that pass on the -x side of a point."""
    y = point[1]
    return sum((a[1] > y) != (b[1] > y) and _side(a, b, point) * (b[1] - a[1]) < 0 for a, b in edges) % 2 == 1


def _boundary(ring: list[Exact], node: Node, budget: Budget) -> list[Edge]:
    """Cut the edges wherever they meet. A segment that is drawn twice bounds nothing."""
    edges = sorted((min(a, b), max(a, b)) for a, b in _edges(ring) if a != b)
    cuts = [{a, b} for a, b in edges]
    near: list[int] = []
    for k, (c, d) in enumerate(edges):
        near = [j for j in near if edges[j][1] >= c]
        budget.repair_steps.spend(len(near), node)
        for j in near:
            a, b = edges[j]
            at_c, at_d, at_a, at_b = _side(a, b, c), _side(a, b, d), _side(c, d, a), _side(c, d, b)
            if at_c * at_d < 0 and at_a * at_b < 0:
                budget.crossings.spend(1, node)
                part = Fraction(at_c, at_c - at_d)
                crossing = c[0] + part * (d[0] - c[0]), c[1] + part * (d[1] - c[1])
                cuts[j].add(crossing)
                cuts[k].add(crossing)
            cuts[j].update(end for end, side in ((c, at_c), (d, at_d)) if side == 0 and a < end < b)
            cuts[k].update(end for end, side in ((a, at_a), (b, at_b)) if side == 0 and c < end < d)
        near.append(k)
    odd: set[Edge] = set()
    for points in cuts:
        odd.symmetric_difference_update(pairwise(sorted(points)))
    return sorted(odd)


def _directed(edges: list[Edge], node: Node, budget: Budget) -> dict[Exact, list[Exact]]:
    """Point each edge so that the filled side is on its left. Around a corner, edges alternately leave and arrive."""
    around: defaultdict[Exact, list[Exact]] = defaultdict(list)
    for a, b in edges:
        around[a].append(b)
        around[b].append(a)
    for corner, others in around.items():
        others.sort(key=lambda other, corner=corner: _bearing(other[0] - corner[0], other[1] - corner[1]))  # type: ignore[misc]
    successors: dict[Exact, list[Exact]] = {}
    for first in sorted(around):
        if first in successors:
            continue
        # The lowest corner of a connected part: only the parts met so far can enclose it.
        budget.repair_steps.spend(len(edges) if successors else 0, node)
        pending = [(first, around[first][0], not (successors and _inside(first, edges)))]
        while pending:
            corner, other, leaves = pending.pop()
            if corner not in successors:
                others = around[corner]
                parity = (others.index(other) + (not leaves)) % 2
                successors[corner] = others[parity::2]
                pending += [(end, corner, k % 2 != parity) for k, end in enumerate(others)]
    return successors


def _bearing(x: Fraction | int, y: Fraction | int) -> tuple[int, Fraction]:
    """Order directions from just past -y, through +x and +y."""
    if x == 0:
        return (1 if y > 0 else 3), Fraction(0)
    return (0 if x > 0 else 2), Fraction(y, x)
