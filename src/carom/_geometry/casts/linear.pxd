cimport cython

from ..bodies cimport structs
from ..._native cimport libm as math, vec
from ..minkowski cimport scratch
from ..minkowski.scratch cimport PiecePair
from ..minkowski cimport normals, seams
from ..penetration cimport pushout
from ..minkowski cimport scene as scenes
from ..minkowski.scene cimport Scene

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef double ONE_WAY_COSINE

cdef bint starts_inside(Scene scene, Vec motion) except -1 nogil
cdef bint straight(Scene scene, Vec motion) except -1 nogil
@cython.locals(grazes=Int)
cdef bint first_of_pairs(Scene scene, Vec motion) except -1 nogil
cdef int let_pass(Scene scene) except -1 nogil
cdef Int earliest(Scene scene) except -2 nogil
cdef bint passes_through(Scene scene) except -1 nogil
cdef bint rests_on(Scene scene) except -1 nogil
cdef int meet(Scene scene, PiecePair* pair, Vec motion, Vec ahead) except -1 nogil
cdef bint is_flat(Scene scene, PiecePair* pair) except -1 nogil
cdef int graze(Scene scene, PiecePair* pair, Vec motion, double to_left, double to_right, double slop) except -1 nogil
cdef int describe(Scene scene, Int first, Vec motion) except -1 nogil
cdef bint whole(Scene scene, Vec motion) except -1 nogil
