cimport cython
from .._geometry.minkowski.items cimport PiecePair
from .._geometry.outputs cimport CastOutput
from .._native cimport Int, Vec, uint64_t

cdef uint64_t key_of(PiecePairs pairs, PiecePair* pair) noexcept nogil
cdef bint is_passing(PiecePairs pairs, PiecePair* pair, Vec move, Keys dropped) except -1 nogil
@cython.locals(at_corner=bint, buried=bint, level=bint, goes_on=bint, side=int)
cdef bint counts(PiecePairs pairs, PiecePair* pair, CastOutput* hit, Vec move, Keys dropped) except -1 nogil
cdef bint holds(PiecePairs pairs, PiecePair* pair, bint mine, Vec point) except -1 nogil
@cython.locals(standing=bint, in_seam=bint)
cdef Int first_hit(PiecePairs pairs, Vec motion, CastOutput* output, Keys dropped, Vec floor) except -2 nogil
