cimport cython
from ..._native cimport Int, Vec, libm as math
from ..bodies.structs cimport Scene
from ..minkowski.items cimport PiecePair
from ..outputs cimport CastOutput

cdef double ONE_WAY_COSINE

cdef CastOutput* cast(Scene scene, Scratch scratch, Vec motion) except NULL nogil
cdef CastOutput* starts_inside(Scene scene, Scratch scratch, Vec motion) except NULL nogil
cdef CastOutput* from_outside(Scene scene, Scratch scratch, Vec motion) except NULL nogil
@cython.locals(grazes=Int)
cdef int meet_all(PiecePairs pairs, Vec motion) except -1 nogil
cdef bint first_of_pairs(PiecePairs pairs, Vec motion, CastOutput* output) except -1 nogil
cdef Int earliest(PiecePairs pairs) except -2 nogil
@cython.locals(passes=bint)
cdef bint passes_through(PiecePairs pairs, Int obstacle, Vec normal) except -1 nogil
cdef CastOutput* rests_on(Scene scene, PiecePairs pairs, CastOutput* output) except NULL nogil
cdef int meet(PiecePairs pairs, PiecePair* pair, Vec motion, Vec ahead) except -1 nogil
cdef bint is_flat(PiecePairs pairs, PiecePair* pair) except -1 nogil
cdef int graze(PiecePairs pairs, PiecePair* pair, Vec motion, double to_left, double to_right, double slop) except -1 nogil
cdef Int describe(PiecePairs pairs, Int first, Vec motion, CastOutput* output) except -1 nogil
