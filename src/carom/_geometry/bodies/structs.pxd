# header only
from ..._native cimport memory
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block

cdef enum:
    BOUNDARY = 1
    DECOMPOSITION = 2
    BOTH_ROLES = 3
    ROUND = 1
    DISC = 2
    BOX = 4

cdef struct Arc:
    double complex point, normal
    double radius

cdef struct Piece:
    int first, count, corners
    short roles, thin
    double radius

cdef struct Node:
    Box box
    int skip, piece

cdef struct Geometry:
    Box box
    double complex center
    double radius, reach, inner
    int decomposition, seed_count
    bint simple, outlined
    Arc* arcs
    Piece* pieces
    Node* nodes
    double complex* seeds

cdef struct Body:
    double complex position, rotation
    Geometry* geometry
    double angle, reach
    float inner
    int flags

cdef struct Obstacle:
    Body* body
    Box box
    Py_ssize_t tag
    double complex one_way
    double slop

cdef struct Scene:
    Body* body
    Obstacle* obstacles
    Py_ssize_t count
    bint inclusive, inflated

cdef inline Scene scene(Body* body, Obstacle* obstacles, Py_ssize_t count, bint inclusive, bint inflated) noexcept nogil:
    return Scene(body, obstacles, count, inclusive, inflated)

cdef inline Obstacle* obstacles(Block block, Py_ssize_t count) except NULL nogil:
    return <Obstacle*>memory.room(block, count, sizeof(Obstacle))

cdef inline Obstacle* obstacle(Block block, Py_ssize_t index) except NULL nogil:
    return obstacles(block, index + 1) + index

cdef inline Arc* arcs(Block block, Py_ssize_t count) except NULL nogil:
    return <Arc*>memory.room(block, count, sizeof(Arc))

cdef inline Arc* arc(Block block, Py_ssize_t index) except NULL nogil:
    return arcs(block, index + 1) + index

cdef inline Piece* pieces(Block block, Py_ssize_t count) except NULL nogil:
    return <Piece*>memory.room(block, count, sizeof(Piece))

cdef inline Piece* piece(Block block, Py_ssize_t index) except NULL nogil:
    return pieces(block, index + 1) + index

cdef inline Body* bodies(Block block, Py_ssize_t count) except NULL nogil:
    return <Body*>memory.room(block, count, sizeof(Body))

cdef inline Body* body(Block block, Py_ssize_t index) except NULL nogil:
    return bodies(block, index + 1) + index

cdef inline Geometry* allocate(
    Block block, Py_ssize_t arc_count, Py_ssize_t piece_count, Py_ssize_t node_count, Py_ssize_t seed_count
) except NULL nogil:
    cdef size_t size = sizeof(Geometry) + arc_count * sizeof(Arc) + piece_count * sizeof(Piece) + node_count * sizeof(Node)
    cdef Geometry* geometry = <Geometry*>memory.room(block, size + seed_count * 16, 1)
    geometry.pieces = <Piece*>(geometry + 1)
    geometry.arcs = <Arc*>(geometry.pieces + piece_count)
    geometry.nodes = <Node*>(geometry.arcs + arc_count)
    geometry.seeds = <double complex*>(geometry.nodes + node_count)
    return geometry

cdef inline void prefetch(Geometry* geometry) noexcept nogil:
    cdef int line
    for line in range(1, 6):
        memory.prefetch(<char*>geometry + 64 * line)

cdef inline Geometry* geometry_in(Block block) noexcept nogil:
    return <Geometry*>block.data

cdef inline Piece* piece_of(Geometry* geometry, Py_ssize_t index) noexcept nogil:
    return geometry.pieces + index

cdef inline Body* body_of(Body* rows, Py_ssize_t index) noexcept nogil:
    return rows + index

cdef inline void copy_body(Body* target, Body* source) noexcept nogil:
    target[0] = source[0]
