# header only
from ..._native cimport memory
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block

cdef enum:
    SKIN = 1
    FLESH = 2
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

cdef struct Form:
    Box box
    double complex center
    double radius, reach, inner
    int flesh, seed_count
    bint simple, outlined
    Arc* arcs
    Piece* pieces
    Node* nodes
    double complex* seeds

cdef struct Body:
    double complex at, turn
    Form* form
    double angle, reach
    float inner
    int flags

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

cdef inline Form* allocate(
    Block block, Py_ssize_t arc_count, Py_ssize_t piece_count, Py_ssize_t node_count, Py_ssize_t seed_count
) except NULL nogil:
    cdef size_t size = sizeof(Form) + arc_count * sizeof(Arc) + piece_count * sizeof(Piece) + node_count * sizeof(Node)
    cdef Form* form = <Form*>memory.room(block, size + seed_count * 16, 1)
    form.pieces = <Piece*>(form + 1)
    form.arcs = <Arc*>(form.pieces + piece_count)
    form.nodes = <Node*>(form.arcs + arc_count)
    form.seeds = <double complex*>(form.nodes + node_count)
    return form

cdef inline void prefetch(Form* form) noexcept nogil:
    cdef int line
    for line in range(1, 6):
        memory.prefetch(<char*>form + 64 * line)

cdef inline Form* form_in(Block block) noexcept nogil:
    return <Form*>block.data

cdef inline Piece* piece_of(Form* form, Py_ssize_t index) noexcept nogil:
    return form.pieces + index

cdef inline Body* body_of(Body* rows, Py_ssize_t index) noexcept nogil:
    return rows + index

cdef inline void copy_body(Body* target, Body* source) noexcept nogil:
    target[0] = source[0]
