cimport cython

from ..._native cimport boxes, libm as math, vec
from ..bodies cimport structs
from ..minkowski cimport scratch
from ..minkowski.scratch cimport PiecePair
from . cimport discs
from ..minkowski cimport exits, normals, seams
from ..distance cimport gaps
from ..bodies cimport poses
from ..minkowski cimport scene as scenes
from ..minkowski.scene cimport Scene

ctypedef double complex Vec

cdef double SURFACE_INFLATIONS

cdef bint push_out(Scene scene, double limit) except -1 nogil
cdef bint keep_what_blocks(Scene scene, Vec move) except -1 nogil
cdef Py_ssize_t deepest(Scene scene, Vec move, bint inflated) except -2 nogil
cdef double depth_bound(PiecePair* pair, Vec move) noexcept nogil
cdef int keep(Scene scene, PiecePair* pair, Vec move, bint inflated) except -1 nogil
cdef int keep_once(Scene scene, PiecePair* pair, Vec move) except -1 nogil
cdef bint leave_sideways(Scene scene, double limit) except -1 nogil
@cython.locals(swapped=bint)
cdef bint face_off(Scene scene) except -1 nogil
cdef bint deep(Scene scene) except -1 nogil
cdef bint embedded(Scene scene) except -1 nogil
@cython.locals(flat=bint)
cdef bint in_seam(Scene scene) except -1 nogil
cdef int contact(Scene scene) except -1 nogil
@cython.locals(sunk=bint)
cdef int common_point(Scene scene) except -1 nogil
