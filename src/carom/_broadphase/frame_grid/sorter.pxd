cimport cython
from ..._native cimport Int, libm as math

cdef Int FEW, RELEASE_GIL
cdef double MOST_CROWDING

@cython.final
cdef class Sorter:
    cdef double fixed, fewest, most, cell, round_cell, least, occupancy, crowding
    cdef Int occupied, patience, laid_out
    cdef Block room, large

    @cython.locals(worker=Worker)
    cdef bint sort(self, FrameGrid grid, list workers, bint first) except -1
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
@cython.locals(task=Task)
cdef int run(FrameGrid grid, list tasks, Int part) except -1
