from ..._native cimport Int, Vec, libm as math
from .items cimport PiecePair

cdef int ALONG
cdef double TIP_SLOPS

cdef bint needs_inflation(PiecePairs pairs, PiecePair* pair) except -1 nogil
cdef Vec run_of(PiecePairs pairs, PiecePair* pair, bint mine) noexcept nogil
cdef bint share(PiecePair* a, PiecePair* b, bint mine) noexcept nogil
cdef double in_common(PiecePair* a, PiecePair* b) noexcept nogil
cdef Int pinched(PiecePairs pairs, Vec move) except -2 nogil
cdef Int pinched_on(PiecePairs pairs, Vec move, bint mine) except -2 nogil
cdef int pressed(PiecePairs pairs, PiecePair* pair, Vec move, bint mine) except -2 nogil
cdef int close(PiecePairs pairs, Vec motion, bint mine) except -1 nogil
cdef int follow_along(PiecePairs pairs, PiecePair* graze, bint mine, double passing) except -1 nogil
