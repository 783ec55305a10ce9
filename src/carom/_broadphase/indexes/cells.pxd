# header only
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from ..._native cimport memory
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block

cdef struct Member:
    uint64_t cell
    int home, next, previous, next_peer, previous_peer

cdef struct Subgrid:
    Box extent
    double complex half
    double scale
    int count, first, packings
    bint packed
    int64_t searches, left, top, columns, rows
    int32_t* starts
    Box* boxes
    int32_t* slots

cdef struct Hierarchy:
    double cell
    uint32_t levels
    Py_ssize_t count, sized_count, updates

cdef struct Quad:
    Box box, spread
    double complex center
    double half
    int parent, children, first, count, group

cdef inline void prefetch(Member* rows, Box* boxes, Py_ssize_t slot) noexcept nogil:
    memory.prefetch(rows + slot)
    memory.prefetch(boxes + slot)

cdef inline Member* members(Block block, Py_ssize_t count) except NULL nogil:
    return <Member*>memory.room(block, count, sizeof(Member))

cdef inline Member* member(Block block, Py_ssize_t index) except NULL nogil:
    return members(block, index + 1) + index

cdef inline Subgrid* subgrid(Block block, Py_ssize_t index) except NULL nogil:
    return <Subgrid*>memory.room(block, index + 1, sizeof(Subgrid)) + index

cdef inline Hierarchy* hierarchy(Block block, Py_ssize_t index) except NULL nogil:
    return <Hierarchy*>memory.room(block, index + 1, sizeof(Hierarchy)) + index

cdef inline Quad* quads(Block block, Py_ssize_t count) except NULL nogil:
    return <Quad*>memory.room(block, count, sizeof(Quad))

cdef inline Quad* quad(Block block, Py_ssize_t index) except NULL nogil:
    return quads(block, index + 1) + index
