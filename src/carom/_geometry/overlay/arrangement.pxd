cimport cython
from ..._native cimport Int, Vec, int32_t
from .segments cimport Corner, Segment

@cython.final
cdef class Arrangement:
    cdef Block corners, places, ranked, segments, pieces, cuts, cut_corners, keys, order, spare
    cdef Int corner_count, ranked_count, count, piece_count, cut_count
    cdef double magnitude
    cdef Segment* rows
    cdef Corner* corner_rows
    cdef Vec* place_rows

    cdef Corner* corner(self, Int index) noexcept
    cdef Segment* segment(self, Int index) noexcept
    cdef Vec place(self, Int corner) noexcept
    cdef Int add_corner(self, Vec point) except -1
    cdef int add_piece(self, Int start, Int end, Int first, Int second) except -1
    cdef int reserve(self, Int count) except -1
    @cython.locals(k=Int)
    cdef int add_ring(self, list ring, Int first, Int second) except -1
    cdef int cut(self, Int index, Int corner) except -1
    @cython.locals(done=Int, index=Int, start=Int)
    cdef int split(self) except -1
    @cython.locals(first=Int, second=Int, low=Int, high=Int)
    cdef int merge(self, double slop) except -1
    @cython.locals(start=Int, moved=bint)
    cdef int merge_corners(self, double slop) except -1
    cdef int32_t* order_of(self, Vec* keys, Int count) except NULL

@cython.locals(end=Int)
cdef Int end_of_run(Vec* places, int32_t* ranked, Int start, Int count, double slop, bint in_row) noexcept
@cython.locals(k=Int)
cdef Int least(int32_t* values, Int start, Int end) noexcept
