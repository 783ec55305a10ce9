"""Working out an edit of a terrain.

The chunks are the leaves of an immutable tree, which halves a cell across its longer side when its chunk has too many
corners. So chunks are small only where the ground has detail. The root doubles toward any fill outside it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from .._geometry.overlay import polygons, segments
from .._native import boxes
from .._shapes import areas
from .._shapes.areas import Area, Ring
from .._shapes.base import Shape, as_shape
from .._shapes.polygon import Polygon
from .._shapes.rectangles import AABB

Cell: TypeAlias = tuple[float, float, float, float]  # its sides, as in `AABB.from_bounds`
Node: TypeAlias = "tuple[Node, Node] | None"  # the two halves, or `None` for a chunk
Layout: TypeAlias = tuple[Cell, Node] | None

MOST_CORNERS = 80  # inside one chunk. Those on its border do not count, since halving it only makes more of them


class Edit:
    """`changes` lists each chunk that changes, with the new shape of each part that it splits into."""

    def __init__(self, shape: Any, tolerance: float | None, filling: bool, collider_of: Callable[[Cell], Any]) -> None:
        self.shape = as_shape(shape, "shape")
        self.rings = areas.operand(self.shape, "shape", areas.read_tolerance(tolerance))
        min_x, min_y, max_x, max_y = self.shape._bounds()
        self.bounds = boxes.of(min_x, min_y, max_x, max_y)
        self.filling, self.collider_of = filling, collider_of
        self.changes: list[tuple[Cell, dict[Cell, Area | None]]] = []

    def plan(self, layout: Layout) -> Layout:
        """Fill in `changes`, and return the new layout: the same object if it is no different."""
        grown = _covering(layout, sides_of(self.bounds)) if self.filling and self.rings else layout
        if grown is None:
            return None
        (min_x, min_y, max_x, max_y), root = grown
        node = self._visit(boxes.of(min_x, min_y, max_x, max_y), root, self.rings)
        return grown if node is root else (grown[0], node)

    def _visit(self, cell: boxes.Box, node: Node, rings: list[Ring]) -> Node:
        if node is None:
            return self._edit_chunk(cell, rings)
        low, high = half_of(cell, False), half_of(cell, True)
        first, second = node
        in_low, in_high = overlap_deeply(low, self.bounds), overlap_deeply(high, self.bounds)
        many = in_low and in_high
        if in_low:
            first = self._visit(low, first, trimmed(rings, low) if many else rings)
        if in_high:
            second = self._visit(high, second, trimmed(rings, high) if many else rings)
        return node if first is node[0] and second is node[1] else (first, second)

    def _edit_chunk(self, box: boxes.Box, rings: list[Ring]) -> Node:
        cell = sides_of(box)
        collider = self.collider_of(cell)
        old = None if collider is None else collider.shape
        reached = AABB._unchecked(*cell) if self.filling else old
        if not rings or reached is None or not self.shape.overlaps(reached):
            return None
        ground = [] if old is None else rings_of(old)
        found = clipped(ground + rings, box) if self.filling else areas.overlay(ground, rings, segments.DIFFERENCE)
        pieces: dict[Cell, Area | None] = {}
        node = divided(box, found, pieces)
        if node is not None or pieces[cell] != old:
            self.changes.append((cell, pieces))
        return node


def divided(cell: boxes.Box, found: list[list[Ring]], pieces: dict[Cell, Area | None]) -> Node:
    rings = [ring for polygon in found for ring in polygon]
    if is_crowded(cell, rings):
        low, high = half_of(cell, False), half_of(cell, True)
        return divided(low, clipped(rings, low), pieces), divided(high, clipped(rings, high), pieces)
    pieces[sides_of(cell)] = areas.shape_of(found)
    return None


def is_crowded(cell: boxes.Box, rings: list[Ring]) -> bool:
    inner = []
    for ring in rings:
        for point in ring:
            place: complex = point
            if cell.min_x < place.real < cell.max_x and cell.min_y < place.imag < cell.max_y:
                inner.append(point)
    return (
        len(inner) > MOST_CORNERS
        and len(set(inner)) > MOST_CORNERS
        and boxes.size(cell) > 1e-11 * boxes.magnitude(cell)
    )


def clipped(rings: list[Ring], cell: boxes.Box) -> list[list[Ring]]:
    frame = AABB._unchecked(*sides_of(cell))._corners()
    return areas.overlay(trimmed(rings, cell), [frame], segments.INTERSECTION)


def trimmed(rings: list[Ring], cell: boxes.Box) -> list[Ring]:
    """Take short cuts where a ring stays beyond one side of a cell, which changes nothing in the cell."""
    found = []
    for ring in rings:
        kept: Ring = []
        shared = before = 0
        for point in ring:
            sides = sides_beyond(point, cell)
            if shared & sides:
                kept[-1], shared = point, shared & sides
            else:
                kept.append(point)
                shared = before & sides
            before = sides
        if len(kept) > 2:
            found.append(kept)
    return found


def sides_beyond(point: complex, cell: boxes.Box) -> int:
    x, y = point.real, point.imag
    return (1 if x < cell.min_x else 2 if x > cell.max_x else 0) | (4 if y < cell.min_y else 8 if y > cell.max_y else 0)


def half_of(cell: boxes.Box, upper: bool) -> boxes.Box:
    """A cell is square, and halved across x, or else twice as tall as it is wide."""
    min_x, min_y, max_x, max_y = cell.min_x, cell.min_y, cell.max_x, cell.max_y
    if max_y - min_y > max_x - min_x:
        y = (min_y + max_y) / 2
        return boxes.of(min_x, y if upper else min_y, max_x, max_y if upper else y)
    x = (min_x + max_x) / 2
    return boxes.of(x if upper else min_x, min_y, max_x if upper else x, max_y)


def overlap_deeply(a: boxes.Box, b: boxes.Box) -> bool:
    return a.min_x < b.max_x and b.min_x < a.max_x and a.min_y < b.max_y and b.min_y < a.max_y


def sides_of(box: boxes.Box) -> Cell:
    return box.min_x, box.min_y, box.max_x, box.max_y


def _covers(cell: Cell, box: Cell) -> bool:
    return cell[0] <= box[0] and cell[1] <= box[1] and cell[2] >= box[2] and cell[3] >= box[3]


def _covering(layout: Layout, box: Cell) -> Layout:
    """Grow a layout until it covers a box. Its sizes are powers of two, so that halving is exact."""
    if layout is None:
        extent = max(box[2] - box[0], box[3] - box[1], 1.0 / 256)  # any smaller, and doubling could round its sides
        side = math.ldexp(1.0, math.frexp(extent)[1])
        x, y = math.floor(box[0] / side) * side, math.floor(box[1] / side) * side
        layout = (x, y, x + side, y + side), None
    while not _covers(layout[0], box):
        cell, node = layout
        axis, sides = int(cell[3] - cell[1] == cell[2] - cell[0]), list(cell)
        back, size = box[axis] < cell[axis], cell[axis + 2] - cell[axis]
        sides[axis if back else axis + 2] += -size if back else size
        layout = (sides[0], sides[1], sides[2], sides[3]), ((None, node) if back else (node, None))
    return layout


def rings_of(shape: Shape) -> list[Ring]:
    return shape._rings() if type(shape) is Polygon else areas.operand(shape, "the terrain", None)


def joined(shapes: Iterable[Shape]) -> Area | None:
    rings = [ring for shape in shapes for ring in rings_of(shape)]
    return areas.shape_of(polygons.overlay(rings, [], segments.UNION, areas.MAX_CROSSINGS + sum(map(len, rings))))


def checked(layout: Any) -> Layout:
    """Return a pickled layout, or raise if it is not one."""

    def read(node: Any) -> Node:
        if node is None:
            return None
        first, second = node
        return read(first), read(second)

    if layout is None:
        return None
    (min_x, min_y, max_x, max_y), root = layout
    if not 0 < max_x - min_x <= max_y - min_y < math.inf:
        raise ValueError(f"{layout[0]} are not the sides of a cell")
    return (min_x, min_y, max_x, max_y), read(root)
