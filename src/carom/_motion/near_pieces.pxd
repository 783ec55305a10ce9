cimport cython
from .._native cimport Int, Vec, int32_t, int64_t, libm as math, uint32_t, uint64_t
from .._native.boxes cimport Box, Probe
from .motion_rows cimport NearPiece

cdef Int MOST_NEAR, ENTRIES_A_MEMBER

@cython.final
cdef class NearPieces:
    cdef Store store
    cdef Keys found
    cdef Block piece_block, heads, entries, near_block
    cdef NearPiece* pieces
    cdef int32_t* near
    cdef Box area
    cdef double scale, margin
    cdef Int columns, piece_count, listed, used, count
    cdef motion_rows.Membership crowd
    cdef uint32_t groups
    cdef uint64_t blocked_by
    cdef bint crossing

    cdef inline NearPiece* at(self, Int index) noexcept nogil
    @cython.locals(entry=Int)
    cdef Int gather(self, Int slot, Box box, Vec motion, int64_t since) except -2 nogil
    cdef inline Int only_piece(self, Int otherwise) noexcept nogil
    cdef inline Int recall(self, Int index, Box box) noexcept nogil
    cdef bint take(self, Int index, Int own, Probe probe, int64_t since) except -1 nogil
    @cython.locals(inside=bint)
    cdef bint encloses(self, NearPiece* piece, Probe probe) except -1 nogil
    cdef int list_pieces(self, Probe probe, uint32_t groups, int64_t since, double most) except -1 nogil
    @cython.locals(outside=bint)
    cdef inline bint is_wanted(self, Int slot, uint32_t groups) except -1 nogil
    @cython.locals(plain=bint, node=Int)
    cdef int add_pieces(self, Int slot, Box region) except -1 nogil
    cdef inline int add(self, Int slot, int kind, Box box) except -1 nogil
    cdef void clear(self) noexcept nogil
    @cython.locals(cell=Int, most=Int, index=Int)
    cdef int fill(self, Box area, double margin, int64_t since, Int members) except -1 nogil
    @cython.locals(used=Int, cell=Int, row=Int)
    cdef int add_to_cells(self, Int index, Box box) except -1 nogil
    cdef inline Int column_of(self, double x) noexcept nogil
    cdef inline Int row_of(self, double y) noexcept nogil
