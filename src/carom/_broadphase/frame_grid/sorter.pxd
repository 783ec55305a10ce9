cimport cython
from libc.stdint cimport int64_t

from ..._native cimport boxes, libm as math, memory, num
from ..indexes cimport cells
from ..._native.runtime cimport Block
from . cimport passes
from ..proxies cimport sampling
from .passes cimport Worker, FrameGrid

ctypedef Py_ssize_t Int

cdef Int FEW, RELEASE_GIL
cdef double MOST_CROWDING

@cython.final
cdef class Sorter:
    cdef double fixed, fewest, most, cell, least, occupancy, crowding
    cdef Int occupied, patience, laid_out
    cdef Block room, large

    cdef int pair_up(self, FrameGrid grid, list workers) except -1
    cdef double first_round(self, FrameGrid grid, list workers) except -1
    cdef double better_cell(self, FrameGrid grid) except -1
    cdef int lay_out(self, FrameGrid grid) except -1
    @cython.locals(total=Int, occupied=Int, first=Int, entries=double)
    cdef double count_entries(self, FrameGrid grid, list workers, double cell) except -1
    @cython.locals(worker=Worker)
    cdef Int promote(self, FrameGrid grid, list workers) except -1

@cython.locals(worker=Worker, overfull=bint)
cdef bint any_overfull(list workers) except -1
cdef bint keeps_apart(Int stride, Int buckets, Int distance) noexcept
cdef int compare_all(FrameGrid grid, Worker worker) except -1
@cython.locals(worker=Worker)
cdef int run(FrameGrid grid, list workers, Int phase) except -1
