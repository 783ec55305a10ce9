cimport cython
from ..._native cimport Int, Vec, libm as math
from .items cimport PiecePair

cdef double ALONG_SLOPS, FRONT_SLOPS

cdef Int choose(PiecePairs pairs, Vec move, Vec ahead) except -2 nogil
cdef Int mark_touching(PiecePairs pairs, Vec move) except -1 nogil
cdef bint is_kept_clear(PiecePairs pairs, PiecePair* pair) except -1 nogil
@cython.locals(smooth=bint)
cdef Int list_faces(PiecePairs pairs, Vec move, Vec ahead, double slop, bint kept_clear) except -1 nogil
cdef bint end_on(PiecePairs pairs, Vec move, Vec ahead, double near) except -1 nogil
cdef bint exposed(PiecePairs pairs, Int own, Vec move, Vec normal, Vec inward, double slop) except -1 nogil
cdef bint lines_gap(PiecePairs pairs, PiecePair* own, Vec move, Vec normal, Vec inward) except -1 nogil
@cython.locals(near=bint)
cdef bint buried(PiecePairs pairs, Int own, Vec probe) except -1 nogil
