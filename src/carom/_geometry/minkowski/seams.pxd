from ..bodies cimport structs
from ..._native cimport libm as math, vec
from . cimport scratch
from ..bodies.structs cimport Piece
from .scratch cimport PiecePair
from . cimport minkowski
from .scene cimport Scene

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef int ALONG
cdef double TIP_SLOPS

cdef bint needs_inflation(Scene scene, PiecePair* pair) except -1 nogil
cdef Piece* piece_of(Scene scene, PiecePair* pair, bint mine) except NULL nogil
cdef Vec run_of(Scene scene, PiecePair* pair, bint mine) noexcept nogil
cdef bint share(PiecePair* a, PiecePair* b, bint mine) noexcept nogil
cdef double in_common(PiecePair* a, PiecePair* b) noexcept nogil
cdef Int pinched(Scene scene, Vec move) except -2 nogil
cdef Int pinched_on(Scene scene, Vec move, bint mine) except -2 nogil
cdef int pressed(Scene scene, PiecePair* pair, Vec move, bint mine) except -2 nogil
cdef int close(Scene scene, Vec motion, bint mine) except -1 nogil
cdef int follow_along(Scene scene, PiecePair* graze, bint mine, double passing) except -1 nogil
