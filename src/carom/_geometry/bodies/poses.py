"""Bodies: geometries placed in the world, their boxes, and the search of their trees."""

from ..._native import boxes, vec
from ..._native.runtime import Block
from ..._values import trig
from . import structs

SLOP = 1.4210854715202004e-14  # 2**-46 of the largest coordinate or size counts as touching
PADDING = 9.094947017729282e-13  # 2**-40: tests that only reject leave this much room
TINY = 1e-70  # products of smaller lengths underflow


def set_geometry(body: structs.Body, geometry: structs.Geometry) -> None:
    """Give a body its geometry, and copy what the broad phase needs without following the pointer."""
    body.geometry = geometry
    body.reach = geometry.reach
    body.inner = geometry.inner * 0.999  # it is stored in single precision, and must stay inside
    body.flags = 0
    if geometry.simple and geometry.pieces[0].corners == 1 and vec.is_zero(geometry.arcs[0].point):
        body.flags = structs.ROUND | structs.DISC
        body.reach = geometry.pieces[0].radius
    elif geometry.reach <= 3 * min(-geometry.box.min_x, -geometry.box.min_y, geometry.box.max_x, geometry.box.max_y):
        body.flags = structs.ROUND
    if geometry.simple and is_box(geometry, 0):
        body.flags |= structs.BOX


def is_box(geometry: structs.Geometry, index: int) -> bool:
    """Say whether a piece is a rectangle along the geometry's own axes."""
    piece, lean = structs.piece_of(geometry, index), 0.0
    if piece.corners != 4:
        return False
    for k in range(piece.first, piece.first + 4):
        lean += abs(geometry.arcs[k].normal.real * geometry.arcs[k].normal.imag)
    return lean == 0


def place(body: structs.Body, geometry: structs.Geometry, position: complex) -> None:
    set_geometry(body, geometry)
    body.position = position
    body.rotation = vec.of(1.0, 0.0)
    body.angle = 0.0


def place_point(body: structs.Body, position: complex) -> None:
    place(body, POINT, position)


def is_bare_point(body: structs.Body) -> bool:
    return body.geometry is POINT


def is_convex(body: structs.Body) -> bool:
    return body.geometry.nodes[body.geometry.decomposition].piece >= 0


def set_obstacle(obstacles: list[structs.Obstacle], index: int, body: structs.Body, tag: int, one_way: complex) -> None:
    obstacles[index].body, obstacles[index].tag, obstacles[index].one_way = body, tag, one_way
    obstacles[index].box, obstacles[index].slop = box_of(body), slop_of(body)


def set_pose(body: structs.Body, position: complex, angle: float) -> None:
    body.position, body.angle, body.rotation = position, angle, trig.rotation_of(angle)


def center_of(body: structs.Body) -> complex:
    return vec.rotate(body.geometry.center, body.rotation) + body.position


def slop_of(body: structs.Body) -> float:
    return SLOP * (vec.largest(body.position) + body.reach) + TINY


def padding_of(body: structs.Body) -> float:
    return PADDING * (vec.largest(body.position) + body.reach) + 64 * TINY


def turned_box(center: complex, half: complex, rotation: complex, margin: float) -> boxes.Box:
    cosine, sine = abs(rotation.real), abs(rotation.imag)
    return boxes.around(
        center, cosine * half.real + sine * half.imag + margin, sine * half.real + cosine * half.imag + margin
    )


def to_world(body: structs.Body, box: boxes.Box) -> boxes.Box:
    """Return a padded world box around a box in the body's own coordinates."""
    center = vec.rotate(boxes.center(box), body.rotation) + body.position
    return turned_box(center, boxes.half(box), body.rotation, padding_of(body))


def box_of(body: structs.Body) -> boxes.Box:
    """Return a padded world box around the whole body."""
    box = to_world(body, body.geometry.box)
    if body.rotation.imag == 0:
        return box
    radius = body.geometry.radius + padding_of(body)
    circle = boxes.around(center_of(body), radius, radius)
    return boxes.of(
        max(box.min_x, circle.min_x),
        max(box.min_y, circle.min_y),
        min(box.max_x, circle.max_x),
        min(box.max_y, circle.max_y),
    )


def sweeping(box: boxes.Box, motion: complex) -> boxes.Probe:
    """Return the probe for everything that a box passes over."""
    if vec.is_zero(motion):
        return boxes.probe(box, motion, 0.0, 0.0)
    whole = boxes.union(box, boxes.moved(box, motion))
    margin = PADDING * boxes.magnitude(whole)
    across = vec.left(vec.unit(motion))
    half = boxes.half(box)
    width = abs(across.real) * half.real + abs(across.imag) * half.imag + margin
    return boxes.probe(boxes.grown(whole, margin), across, vec.dot(across, boxes.center(box)), width)


def probe_in(body: structs.Body, box: boxes.Box, motion: complex) -> boxes.Probe:
    """Return the probe, in the body's own coordinates, for a world box that moves."""
    center = vec.unrotate(boxes.center(box) - body.position, body.rotation)
    margin = padding_of(body) + PADDING * boxes.magnitude(box)
    return sweeping(turned_box(center, boxes.half(box), body.rotation, margin), vec.unrotate(motion, body.rotation))


def next_leaf(geometry: structs.Geometry, root: int, node: int, probe: boxes.Probe) -> int:
    """Return the first leaf from `node` on, in the tree at `root`, that the probe meets; -1 at the end."""
    end = geometry.nodes[root].skip
    while node < end:
        if not boxes.meets(probe, geometry.nodes[node].box):
            node = geometry.nodes[node].skip
        elif geometry.nodes[node].piece >= 0:
            return node
        else:
            node += 1
    return -1


def stays_clear(body: structs.Body, motion: complex, spin: float, other: structs.Body, other_motion: complex) -> bool:
    """Say whether boxes alone show that two bodies never touched on the way to where they are.

    The first came by `motion` and turned by `spin`. The second came by `other_motion`, and may have turned any way.
    """
    between = other.position - body.position
    strayed = vec.length(other_motion - motion) + min(2.0, abs(spin)) * vec.length(between)
    padding = padding_of(body) + padding_of(other) + PADDING * (vec.largest(motion) + vec.largest(other_motion))
    radius = other.reach + strayed + 4 * padding
    probe = sweeping(boxes.around(vec.unrotate(between, body.rotation), radius, radius), vec.of(0.0, 0.0))
    return next_leaf(body.geometry, body.geometry.decomposition, body.geometry.decomposition, probe) < 0


def circles_meet(a: structs.Body, b: structs.Body) -> bool:
    """Test the padded bounding circles."""
    reach = a.geometry.radius + b.geometry.radius + padding_of(a) + padding_of(b)
    return vec.within(center_of(a), center_of(b), reach)


def spans(first: complex, last: complex, direction: complex) -> bool:
    """Say whether a direction lies strictly between two normals that are at most half a turn apart."""
    if vec.cross(first, direction) <= 0 or vec.cross(direction, last) <= 0:
        return False
    # Rounding can swap two nearly equal normals, which would then span the opposite direction.
    return vec.dot(first, last) <= 0 or vec.dot(first, direction) > 0


def arc_box(center: complex, radius: float, first: complex, last: complex) -> boxes.Box:
    box = boxes.union(
        boxes.around(vec.along(center, first, radius), 0.0, 0.0),
        boxes.around(vec.along(center, last, radius), 0.0, 0.0),
    )
    axis = vec.of(1.0, 0.0)
    for _ in range(4):
        if spans(first, last, axis):
            box = boxes.union(box, boxes.around(vec.along(center, axis, radius), 0.0, 0.0))
        axis = vec.left(axis)
    return box


def piece_box(geometry: structs.Geometry, index: int, position: complex, rotation: complex) -> boxes.Box:
    """Return the exact box of one placed piece."""
    piece = structs.piece_of(geometry, index)
    box = boxes.empty()
    for k in range(piece.first, piece.first + piece.count):
        box = boxes.union(box, boxes.around(vec.rotate(geometry.arcs[k].point, rotation) + position, 0.0, 0.0))
    if piece.corners:
        return boxes.grown(box, piece.radius)
    apex = vec.rotate(geometry.arcs[piece.first].point, rotation) + position
    first = vec.rotate(geometry.arcs[piece.first + 2].normal, rotation)
    return boxes.union(
        box, arc_box(apex, piece.radius, first, vec.rotate(geometry.arcs[piece.first + 3].normal, rotation))
    )


def bounds_of(body: structs.Body) -> boxes.Box:
    """Return the exact box of a body."""
    geometry = body.geometry
    box = boxes.empty()
    for node in range(geometry.nodes[0].skip):
        if geometry.nodes[node].piece >= 0:
            box = boxes.union(box, piece_box(geometry, geometry.nodes[node].piece, body.position, body.rotation))
    return box


def make_point(block: Block) -> structs.Geometry:
    """Make the geometry of a point at the origin: what a ray sweeps."""
    geometry = structs.allocate(block, 2, 1, 1, 1)
    geometry.simple = True
    geometry.seed_count = 1
    geometry.inner = -1.0
    geometry.arcs[0].normal = vec.of(1.0, 0.0)
    geometry.arcs[1].normal = vec.of(-1.0, 0.0)
    geometry.pieces[0].count = 2
    geometry.pieces[0].corners = 1
    geometry.pieces[0].roles = structs.BOTH_ROLES
    geometry.pieces[0].thin = True
    geometry.nodes[0].skip = 1
    return geometry


POINT_BLOCK = Block()
POINT = make_point(POINT_BLOCK)
