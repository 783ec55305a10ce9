"""Assembles convex pieces into a geometry, with its box trees and bounding circles."""

import math

from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from ..bodies import poses, structs

MOST_CORNERS = 32  # a convex polygon with more corners is tested through a tree of its edges


class Builder:
    """Collects pieces. Polygons come with the inside to the left of each edge."""

    def __init__(self) -> None:
        self.arcs, self.pieces, self.seeds, self.order, self.piece_boxes = Block(), Block(), Block(), Block(), Block()
        self.arc_count = self.piece_count = self.seed_count = 0

    def begin(self, corners: int, roles: int, radius: float) -> int:
        piece = structs.piece(self.pieces, self.piece_count)
        piece.first, piece.count, piece.corners = self.arc_count, 0, corners
        piece.roles, piece.radius = roles, radius
        piece.thin = 0 < corners <= 2 and radius == 0
        self.piece_count += 1
        return 0

    def add_arc(self, point: complex, normal: complex, radius: float) -> int:
        arc = structs.arc(self.arcs, self.arc_count)
        arc.point, arc.normal, arc.radius = point, normal, radius
        self.arc_count += 1
        structs.piece(self.pieces, self.piece_count - 1).count += 1
        return 0

    def add_seed(self, point: complex) -> int:
        memory.points(self.seeds, self.seed_count + 1)[self.seed_count] = point
        self.seed_count += 1
        return 0

    def add_capsule(self, start: complex, end: complex, radius: float, roles: int) -> int:
        same = vec.is_zero(end - start)
        normal = vec.of(1.0, 0.0) if same else vec.left(vec.unit(end - start))
        self.begin(1 if same else 2, roles, radius)
        self.add_arc(start, normal, radius)
        return self.add_arc(end, -normal, radius)

    def chain(self, points: list[complex], radius: float) -> None:
        """Add a point, circle, segment, capsule or polyline."""
        self.add_seed(points[0])
        for k in range(max(1, len(points) - 1)):
            self.add_capsule(points[k], points[min(k + 1, len(points) - 1)], radius, structs.BOTH_ROLES)

    def box(self, corners: list[complex], axis: complex) -> None:
        """Add a rectangle whose first edge runs along `axis`, which gives truer normals than its corners would."""
        self.add_seed(corners[0])
        self.begin(4, structs.BOTH_ROLES, 0.0)
        normal = -axis
        for k in range(4):
            self.add_arc(corners[k], normal, 0.0)
            normal = vec.left(normal)

    def convex(self, points: list[complex]) -> None:
        count = len(points)
        if count > MOST_CORNERS:
            self.edges(points)
        self.add_seed(points[0])
        self.begin(count, structs.DECOMPOSITION if count > MOST_CORNERS else structs.BOTH_ROLES, 0.0)
        before: complex = points[count - 1]
        for k in range(count):
            point: complex = points[k]
            self.add_arc(point, -vec.left(vec.unit(point - before)), 0.0)
            before = point

    def sector(self, apex: complex, radius: float, first: complex, last: complex) -> None:
        """Add a sector of at most half a turn, between two unit directions."""
        self.add_seed(apex)
        self.begin(0, structs.BOTH_ROLES, radius)
        self.add_arc(apex, vec.left(last), 0.0)
        self.add_arc(vec.along(apex, first, radius), -vec.left(first), 0.0)
        self.add_arc(apex, first, radius)
        self.add_arc(vec.along(apex, last, radius), last, 0.0)

    def edges(self, points: list[complex]) -> None:
        """Add one ring of an outline to the boundary."""
        count = len(points)
        self.add_seed(points[0])
        structs.arcs(self.arcs, self.arc_count + 4 * count)  # at once, with some room for the trapezoids
        structs.pieces(self.pieces, self.piece_count + 2 * count)
        for k in range(count):
            self.add_capsule(points[k], points[(k + 1) % count], 0.0, structs.BOUNDARY)

    def count_with(self, role: int) -> int:
        pieces = structs.pieces(self.pieces, 0)
        count = 0
        for k in range(self.piece_count):
            count += (pieces[k].roles & role) != 0
        return count

    def finish(self) -> Block:
        """Return the block that holds the finished geometry, and start afresh."""
        if self.count_with(structs.DECOMPOSITION) == 0:  # rounding has flattened an outline to its edges
            for k in range(self.piece_count):
                structs.piece(self.pieces, k).roles = structs.BOTH_ROLES
        boundary, decomposition = self.count_with(structs.BOUNDARY), self.count_with(structs.DECOMPOSITION)
        if boundary == 0:
            raise ValueError("a shape needs at least one piece")
        outlined = boundary != self.piece_count or decomposition != self.piece_count
        block = Block()
        nodes = 2 * boundary - 1 + (2 * decomposition - 1 if outlined else 0)
        geometry = structs.allocate(block, self.arc_count, self.piece_count, nodes, self.seed_count)
        self.copy_to(geometry)
        geometry.outlined = outlined
        geometry.simple = self.piece_count == 1
        geometry.decomposition = 2 * boundary - 1 if outlined else 0
        self.build_tree(geometry, structs.BOUNDARY, 0)
        if outlined:
            self.build_tree(geometry, structs.DECOMPOSITION, geometry.decomposition)
        measure(geometry, self.arc_count)
        self.arc_count = self.piece_count = self.seed_count = 0
        return block

    def copy_to(self, geometry: structs.Geometry) -> int:
        arcs, pieces = structs.arcs(self.arcs, 0), structs.pieces(self.pieces, 0)
        boxes.boxes(self.piece_boxes, self.piece_count)
        # Swapping leaves each side with records of its own, in Python as in C.
        for k in range(self.arc_count):
            geometry.arcs[k], arcs[k] = arcs[k], geometry.arcs[k]
        for k in range(self.piece_count):
            geometry.pieces[k], pieces[k] = pieces[k], geometry.pieces[k]
            boxes.boxes(self.piece_boxes, k + 1)[k] = poses.piece_box(geometry, k, vec.of(0.0, 0.0), vec.of(1.0, 0.0))
        geometry.seed_count = self.seed_count
        for k in range(self.seed_count):
            geometry.seeds[k] = memory.points(self.seeds, 0)[k]
        return 0

    def build_tree(self, geometry: structs.Geometry, role: int, root: int) -> int:
        order = memory.ints(self.order, self.piece_count)
        count = 0
        for k in range(self.piece_count):
            if geometry.pieces[k].roles & role:
                order[count] = k
                count += 1
        build_subtree(geometry, root, order, 0, count, boxes.boxes(self.piece_boxes, 0), 0)
        return 0


def build_subtree(
    geometry: structs.Geometry, node: int, order: list[int], start: int, end: int, box: list[boxes.Box], depth: int
) -> None:
    """Build the subtree over `order[start:end]`, halving the spread of the pieces' centres at each level."""
    geometry.nodes[node].skip = node + 2 * (end - start) - 1
    if end - start == 1:
        geometry.nodes[node].piece = order[start]
        geometry.nodes[node].box = box[order[start]]
        return
    centers = boxes.empty()
    for k in range(start, end):
        centers = boxes.union(centers, boxes.around(boxes.center(box[order[k]]), 0.0, 0.0))
    half = boxes.half(centers)
    axis = vec.of(1.0, 0.0) if half.real >= half.imag else vec.of(0.0, 1.0)
    cut = vec.dot(axis, boxes.center(centers))
    middle = start
    for k in range(start, end):
        if vec.dot(axis, boxes.center(box[order[k]])) < cut:
            order[middle], order[k] = order[k], order[middle]
            middle += 1
    if not start < middle < end or depth > 40:
        middle = (start + end) >> 1
    right = node + 2 * (middle - start)
    build_subtree(geometry, node + 1, order, start, middle, box, depth + 1)
    build_subtree(geometry, right, order, middle, end, box, depth + 1)
    geometry.nodes[node].piece = -1
    geometry.nodes[node].box = boxes.union(geometry.nodes[node + 1].box, geometry.nodes[right].box)


def measure(geometry: structs.Geometry, arc_count: int) -> None:
    """Work out the circles around a geometry, and the one inside it."""
    geometry.box = geometry.nodes[0].box
    geometry.center = boxes.center(geometry.box)
    radius = reach = 0.0
    inner = math.inf
    for k in range(arc_count):
        point = geometry.arcs[k].point
        radius = max(radius, vec.length(point - geometry.center) + geometry.arcs[k].radius)
        reach = max(reach, vec.length(point) + geometry.arcs[k].radius)
        inner = min(inner, vec.dot(geometry.arcs[k].normal, point))
    geometry.radius = min(radius, vec.length(boxes.half(geometry.box)))
    geometry.reach = reach
    geometry.inner = -1e30
    if geometry.simple and geometry.pieces[0].corners > 2 and inner > 0:
        geometry.inner = inner
    elif geometry.simple and 0 < geometry.pieces[0].corners <= 2 and geometry.pieces[0].radius > 0:
        spare = geometry.pieces[0].radius - vec.length(geometry.center)
        geometry.inner = spare if spare > 0 else geometry.inner
