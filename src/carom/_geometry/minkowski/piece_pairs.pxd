cimport cython
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Piece, Scene
from .items cimport PiecePair

cdef double INFLATION_SLOPS, NEAR_SLOPS, MANY_PAIRS

@cython.final
cdef class PiecePairs:
    cdef Scene scene
    cdef MinkowskiDifference difference
    cdef Block block, faces
    cdef Int count

    cdef void clear(self) noexcept nogil
    cdef PiecePair* at(self, Int index) except NULL nogil
    cdef bint collect(self, Scene scene, double most, Vec shift, Vec motion, double margin) except -1 nogil
    cdef int collect_near(self, Scene scene, double margin) except -1 nogil
    cdef int add(self, Int obstacle, Int mine, Int theirs, Box a, Box b) except -1 nogil
    cdef int use_body(self, Body* body) except -1 nogil
    cdef Piece* piece(self, PiecePair* pair, bint mine) noexcept nogil
    cdef bint is_one_way(self, PiecePair* pair) noexcept nogil
    cdef double slop(self, PiecePair* pair) noexcept nogil
    cdef double load(self, PiecePair* pair, bint inflated) except -1 nogil

cdef double cast_budget(Scene scene) noexcept nogil
