cimport cython

from ..._native cimport boxes, libm as math, vec
from ..bodies cimport structs
from ..minkowski cimport scratch
from ..._native.runtime cimport Block
from ..minkowski.scratch cimport PiecePair
from ..._values cimport trig
from . cimport linear
from ..minkowski cimport normals, minkowski
from ..bodies cimport poses
from ..minkowski cimport scene as scenes
from .path cimport Path
from ..minkowski.scene cimport Scene

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef double STEPS_A_RADIAN

cdef bint sweep(Scene scene) except -1 nogil
@cython.locals(turning=bint)
cdef bint follow(Scene scene, Path mine, Path theirs) except -1 nogil
cdef bint find_pairs_between(
    Scene scene, Path mine, Path theirs, double start, double end, double arm, double most
) except -1 nogil
cdef bint first_of_pairs(Scene scene, Path mine, Path theirs, double end) except -1 nogil
cdef double gap_at(Scene scene, PiecePair* pair, Path mine, Path theirs, double time) except? -1 nogil
@cython.locals(started_touching=bint)
cdef int advance(Scene scene, PiecePair* pair, Path mine, Path theirs, double end) except -1 nogil
cdef double safe_step(Block block, Int count, Path moving, Path holder, Vec normal, double room, double time) noexcept nogil
cdef int describe(Scene scene, Int first, Path mine, Path theirs) except -1 nogil
