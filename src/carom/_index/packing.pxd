cimport cython
from libc.stdint cimport int64_t, uint64_t

from .._native cimport boxes, cells, memory, num
from .._native.boxes cimport Box
from .._native.cells cimport Member, Plane
from .._native.runtime cimport Block

ctypedef Py_ssize_t Int

cdef Int CELLS_A_BOX

@cython.final
cdef class Pack:
    cdef Block starts, boxes, slots

    @cython.locals(size=Int, place=Int, link=Int)
    cdef bint fill(self, Plane* plane, Member* members, Box* box) except -1

cdef Int place_of(Plane* plane, uint64_t key) noexcept
