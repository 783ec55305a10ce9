"""The one exact test of whether two bodies overlap.

Every sign comes from unnormalised cross products and squared distances of world coordinates, with no tolerance, so
whole numbers give exact answers. The test is symmetric: the order of the two bodies cannot change it.
"""

import math

from ..._native import boxes, memory, runtime, vec
from ..._native.runtime import Block
from ..bodies import poses, structs

CROSSING = 0  # no edge separates the cores
APART = 1  # the cores are separate, but their radii may close the gap
CLEAR = 2
ODD_PART = 0.3819660112501051  # of a length: no round number lies there
TESTS_A_POLL = 64


def overlaps(a: structs.Body, b: structs.Body, room: Block) -> bool:
    """Say whether two bodies share a point. `room` is scratch space."""
    return poses.circles_meet(a, b) and exactly(a, b, room)


def exactly(a: structs.Body, b: structs.Body, room: Block) -> bool:
    """Do the same for bodies whose bounding circles are known to meet."""
    if a.geometry.simple and b.geometry.simple:
        return pieces_overlap(a, 0, b, 0, room)
    if holds_seed(a, b) or holds_seed(b, a):
        return True
    return boundaries_meet(a, b, room) or holds_piece(a, b) or holds_piece(b, a)


def boundaries_meet(a: structs.Body, b: structs.Body, room: Block) -> bool:
    if a.geometry.nodes[0].skip > b.geometry.nodes[0].skip:
        a, b = b, a
    if a.geometry.simple:
        return tests_until_met(a, 0, b, room) < 0
    near_b = poses.probe_in(a, poses.box_of(b), vec.of(0.0, 0.0))
    mine = poses.next_leaf(a.geometry, 0, 0, near_b)
    work = 0
    while mine >= 0:
        tests = tests_until_met(a, mine, b, room)
        if tests < 0:
            return True
        work += tests + 1
        if work > TESTS_A_POLL:
            work = runtime.poll()
        mine = poses.next_leaf(a.geometry, 0, mine + 1, near_b)
    return False


def tests_until_met(a: structs.Body, leaf: int, b: structs.Body, room: Block) -> int:
    """Test one leaf of `a` against `b`. Returns -1 if they overlap, and otherwise how many pieces it took."""
    near = poses.probe_in(b, poses.to_world(a, a.geometry.nodes[leaf].box), vec.of(0.0, 0.0))
    theirs, tests = poses.next_leaf(b.geometry, 0, 0, near), 0
    while theirs >= 0:
        if pieces_overlap(a, a.geometry.nodes[leaf].piece, b, b.geometry.nodes[theirs].piece, room):
            return -1
        theirs, tests = poses.next_leaf(b.geometry, 0, theirs + 1, near), tests + 1
        if tests & 0xFFF == 0:
            runtime.poll()
    return tests


def holds_seed(outer: structs.Body, inner: structs.Body) -> bool:
    """Catch a part of `inner` that lies inside an outline of `outer` without meeting its edges."""
    if outer.geometry.outlined:
        for k in range(inner.geometry.seed_count):
            if encloses(outer, vec.rotate(inner.geometry.seeds[k], inner.rotation) + inner.position):
                return True
            if k & 15 == 15:
                runtime.poll()
    return False


def holds_piece(outer: structs.Body, inner: structs.Body) -> bool:
    """Catch such a part when its seed is on the outline, where rounding may put it out and part the edges."""
    if not outer.geometry.outlined or not has_seed_on(outer, inner):
        return False
    geometry = inner.geometry
    for node in range(geometry.nodes[geometry.decomposition].skip):
        if geometry.nodes[node].piece >= 0:
            point = inner_point(geometry, structs.piece_of(geometry, geometry.nodes[node].piece))
            if encloses(outer, vec.rotate(point, inner.rotation) + inner.position):
                return True
        if node & 15 == 15:
            runtime.poll()
    return False


def has_seed_on(outer: structs.Body, inner: structs.Body) -> bool:
    """Say whether a seed of `inner` is within rounding of an outline of `outer`."""
    geometry, margin = outer.geometry, poses.padding_of(outer) + poses.padding_of(inner)
    for k in range(inner.geometry.seed_count):
        point = vec.rotate(inner.geometry.seeds[k], inner.rotation) + inner.position
        point = vec.unrotate(point - outer.position, outer.rotation)
        near = boxes.probe(boxes.around(point, margin, margin), vec.of(0.0, 0.0), 0.0, 0.0)
        node = poses.next_leaf(geometry, 0, 0, near)
        while node >= 0:
            first = geometry.pieces[geometry.nodes[node].piece].first
            if near_edge(point, geometry.arcs[first].point, geometry.arcs[first + 1].point, margin * margin):
                return True
            node = poses.next_leaf(geometry, 0, node + 1, near)
        if k & 15 == 15:
            runtime.poll()
    return False


def inner_point(geometry: structs.Geometry, piece: structs.Piece) -> complex:
    """Return a point well inside a piece, or along one that has no area."""
    arcs, first = geometry.arcs, piece.first
    if not piece.corners:
        return sector_point(arcs[first].point, piece.radius, arcs[first + 2].normal, arcs[first + 3].normal)
    point = arcs[first].point
    for k in range(first + 1, first + piece.corners):
        point = vec.along(point, arcs[k].point - point, ODD_PART)
    return point


def sector_point(apex: complex, radius: float, first: complex, last: complex) -> complex:
    """Return a point well inside a sector."""
    middle = first + last if vec.dot(first, last) > 0 else vec.left(first - last)
    return vec.along(apex, middle, ODD_PART * radius)


def encloses(body: structs.Body, point: complex) -> bool:
    """Say whether the body's outlines wind around a point."""
    geometry = body.geometry
    point = vec.unrotate(point - body.position, body.rotation)
    ray = boxes.probe(boxes.of(point.real, point.imag, math.inf, point.imag), vec.of(0.0, 0.0), 0.0, 0.0)
    winding = 0
    node = poses.next_leaf(geometry, 0, 0, ray)
    while node >= 0:
        piece = structs.piece_of(geometry, geometry.nodes[node].piece)
        if piece.roles == structs.BOUNDARY:
            start, end = geometry.arcs[piece.first].point, geometry.arcs[piece.first + 1].point
            side = vec.cross(end - start, point - start)
            if start.imag <= point.imag < end.imag and side > 0:
                winding += 1
            elif end.imag <= point.imag < start.imag and side < 0:
                winding -= 1
        node = poses.next_leaf(geometry, 0, node + 1, ray)
    return winding != 0


def pieces_overlap(a: structs.Body, mine: int, b: structs.Body, theirs: int, room: Block) -> bool:
    first, second = structs.piece_of(a.geometry, mine), structs.piece_of(b.geometry, theirs)
    start = first.count + 3
    points = memory.points(room, start + second.count + 3)
    place(a, first, points, 0)
    place(b, second, points, start)
    if first.corners and second.corners:
        return cores_within(points, 0, first.corners, start, second.corners, first.radius + second.radius)
    if first.corners:
        return sector_meets(points, start, second.radius, 0, first.corners, first.radius)
    if second.corners:
        return sector_meets(points, 0, first.radius, start, second.corners, second.radius)
    return sectors_meet(points, 0, first.radius, start, second.radius)


def place(body: structs.Body, piece: structs.Piece, points: list[complex], start: int) -> None:
    """Write a piece's corners. A sector gives its two sides, then their two directions, and leaves one place spare."""
    arcs = body.geometry.arcs
    position, rotation = body.position, body.rotation
    for k in range(piece.corners if piece.corners else 4):
        points[start + k] = vec.rotate(arcs[piece.first + k].point, rotation) + position
    if not piece.corners:
        points[start + 4] = vec.rotate(arcs[piece.first + 2].normal, rotation)
        points[start + 5] = vec.rotate(arcs[piece.first + 3].normal, rotation)


def cores_within(points: list[complex], a: int, a_count: int, b: int, b_count: int, reach: float) -> bool:
    """Say whether two convex runs of `points` come within `reach` of each other."""
    limit = reach * reach
    if a_count == 1 and b_count == 1:
        return vec.within(points[a], points[b], reach)
    mine = separation(points, a, a_count, b, b_count, limit)
    if mine == CLEAR:
        return False
    theirs = separation(points, b, b_count, a, a_count, limit)
    if theirs == CLEAR:
        return False
    if mine == CROSSING and theirs == CROSSING:
        # Points and segments on one line have no edge across it to separate them.
        if a_count > 2 or b_count > 2 or boxes.overlap(ends_box(points, a, a_count), ends_box(points, b, b_count)):
            return True
        if limit == 0:
            return False
    if corner_near_edge(points, a, a_count, b, b_count, limit):
        return True
    return corner_near_edge(points, b, b_count, a, a_count, limit)


def ends_box(points: list[complex], start: int, count: int) -> boxes.Box:
    return boxes.union(boxes.around(points[start], 0.0, 0.0), boxes.around(points[start + count - 1], 0.0, 0.0))


def separation(points: list[complex], a: int, a_count: int, b: int, b_count: int, limit: float) -> int:
    """Try each edge of `a` as a separating axis."""
    found = CROSSING
    if a_count == 1:
        return found
    start = points[a + a_count - 1]
    for i in range(a, a + a_count):
        edge = points[i] - start
        least = math.inf
        for j in range(b, b + b_count):
            least = min(least, vec.cross(points[j] - start, edge))
        if least > 0:
            if limit == 0 or least * least > limit * vec.squared(edge):
                return CLEAR
            found = APART
        start = points[i]
    return found


def corner_near_edge(points: list[complex], a: int, a_count: int, b: int, b_count: int, limit: float) -> bool:
    if b_count == 1:
        return False
    start = points[b + b_count - 1]
    for j in range(b, b + (b_count if b_count > 2 else 1)):
        for i in range(a, a + a_count):
            if near_edge(points[i], start, points[j], limit):
                return True
        start = points[j]
    return False


def near_edge(point: complex, start: complex, end: complex, limit: float) -> bool:
    edge, offset = end - start, point - start
    along = vec.dot(offset, edge)
    if along <= 0:
        return vec.squared(offset) <= limit
    if along >= vec.squared(edge):
        return vec.squared(point - end) <= limit
    side = vec.cross(offset, edge)
    return side * side <= limit * vec.squared(edge)


def in_opening(points: list[complex], sector: int, direction: complex) -> bool:
    first, last = points[sector + 4], points[sector + 5]
    if vec.cross(first, direction) < 0 or vec.cross(direction, last) < 0:
        return False
    return vec.dot(first, last) <= 0 or vec.dot(first, direction) >= 0


def sector_meets(points: list[complex], sector: int, radius: float, core: int, count: int, grown: float) -> bool:
    """Test a sector against a grown core: it meets a side, or its point nearest the apex is in the sector."""
    if cores_within(points, sector, 2, core, count, grown) or cores_within(points, sector + 2, 2, core, count, grown):
        return True
    if not cores_within(points, sector, 1, core, count, radius + grown):
        return False
    apex = points[sector]
    nearest = points[core] - apex
    start = points[core + count - 1]
    for k in range(core, core + count):
        edge, offset = points[k] - start, start - apex
        along = -vec.dot(offset, edge)
        if 0 < along < vec.squared(edge):
            offset = vec.along(offset, edge, along / vec.squared(edge))
        if vec.squared(offset) < vec.squared(nearest):
            nearest = offset
        start = points[k]
    if in_opening(points, sector, nearest):
        return True
    # If the nearest point is on a side, rounding may have said no to both tests, however deep the rest lies.
    if count > 2:
        points[sector + 6] = sector_point(apex, radius, points[sector + 4], points[sector + 5])
        if cores_within(points, sector + 6, 1, core, count, 0.0):
            return True
    for k in range(core, core + (count if count > 2 else count - 1)):
        if enters_sector(points, sector, radius, start, points[k]):
            return True
        start = points[k]
    return False


def enters_sector(points: list[complex], sector: int, radius: float, start: complex, end: complex) -> bool:
    """Say whether the stretch of an edge that lies between a sector's sides comes within its radius."""
    offset, edge = start - points[sector], end - start
    low, high = 0.0, 1.0
    for k in range(2):
        side = -points[sector + 5] if k else points[sector + 4]
        before, after = vec.cross(side, offset), vec.cross(side, end - points[sector])
        if before <= 0 and after <= 0:
            return False
        if before < 0:
            low = max(low, before / (before - after))
        elif after < 0:
            high = min(high, before / (before - after))
    if low >= high or vec.squared(edge) == 0:
        return False
    if not in_opening(points, sector, vec.along(offset, edge, 0.5 * (low + high))):
        return False
    part = max(low, min(high, -vec.dot(offset, edge) / vec.squared(edge)))
    return vec.squared(vec.along(offset, edge, part)) < radius * radius


def sectors_meet(points: list[complex], a: int, a_radius: float, b: int, b_radius: float) -> bool:
    for side in range(0, 4, 2):
        if sector_meets(points, a, a_radius, b + side, 2, 0.0) or sector_meets(points, b, b_radius, a + side, 2, 0.0):
            return True
    between = points[b] - points[a]
    reach = a_radius + b_radius
    if vec.squared(between) > reach * reach:
        return False
    if in_opening(points, a, between) and in_opening(points, b, -between):
        return True
    # Sides that lie along each other show nothing, but then one sector is in the other, or their arcs cross.
    if holds_sector(points, a, a_radius, b, b_radius) or holds_sector(points, b, b_radius, a, a_radius):
        return True
    return arcs_cross(points, a, a_radius, b, b_radius)


def holds_sector(points: list[complex], outer: int, radius: float, inner: int, inner_radius: float) -> bool:
    offset = sector_point(points[inner], inner_radius, points[inner + 4], points[inner + 5]) - points[outer]
    return vec.squared(offset) < radius * radius and in_opening(points, outer, offset)


def arcs_cross(points: list[complex], a: int, a_radius: float, b: int, b_radius: float) -> bool:
    between = points[b] - points[a]
    backward = between.real < 0 or (between.real == 0 and between.imag < 0)
    if a_radius > b_radius or (a_radius == b_radius and backward):  # so that either order rounds alike
        a, a_radius, b, b_radius, between = b, b_radius, a, a_radius, -between
    apart = vec.length(between)
    if apart <= b_radius - a_radius:
        return False
    height = ((apart - b_radius) * (apart + b_radius) + a_radius * a_radius) / (2 * apart)
    half, toward = math.sqrt(max(0.0, (a_radius - height) * (a_radius + height))), vec.unit(between)
    for k in range(2):
        crossing = vec.along(vec.scale(toward, height), vec.left(toward), half if k else -half)
        if half > 0 and in_opening(points, a, crossing) and in_opening(points, b, crossing - between):
            return True
    return False
