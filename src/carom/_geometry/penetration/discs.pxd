cimport cython

from ..._native cimport boxes, vec
from ..bodies cimport structs
from ..minkowski cimport scratch
from ..bodies.structs cimport Body
from ..minkowski.scratch cimport PiecePair
from ..distance cimport gaps
from ..overlap cimport overlap
from ..bodies cimport poses
from ..minkowski cimport minkowski
from ..minkowski.scene cimport Scene

ctypedef double complex Vec

cdef int MANY_NODES, CLIMBS, SWELLS

@cython.locals(found=bint)
cdef bint load(Scene scene, PiecePair* pair, Vec move, double slop) except -1 nogil
cdef bint free_point(Scene scene, Body* body) except -1 nogil
cdef bint is_large(Body* body) noexcept nogil
cdef bint load_one(Scene scene, PiecePair* pair, Body* body, Vec move, double slop) except -1 nogil
cdef bint load_two(Scene scene, PiecePair* pair, Body* body, Vec move, double slop) except -1 nogil
cdef double inscribe(Scene scene, Body* body, Vec point) except? -1 nogil
cdef double clearance(Scene scene, Body* body, Vec point) except? -1 nogil
