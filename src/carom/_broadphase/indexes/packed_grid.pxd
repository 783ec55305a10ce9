cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._native cimport boxes, memory, num
from . cimport cells
from ..._native.boxes cimport Box, Probe
from .cells cimport Member, Subgrid
from ..._native.runtime cimport Block
from ..._native.keys cimport Keys

ctypedef Py_ssize_t Int

cdef Int CELLS_A_BOX
cdef double FARTHEST, SLACK

@cython.final
cdef class Pack:
    cdef Block starts, boxes, slots

    @cython.locals(size=Int, place=Int, link=Int)
    cdef bint fill(self, Subgrid* subgrid, Member* members, Box* box) except -1

cdef Int place_of(Subgrid* subgrid, uint64_t key) noexcept
@cython.locals(first=Int, last=Int, count=Int, columns=Int, row=Int, start=Int, end=Int, k=Int, slope=double, middle=double, spread=double)
cdef int search(Subgrid* subgrid, Probe probe, Keys found) except -1 nogil
