cimport cython

from ..._native cimport boxes, libm as math, vec
from ..bodies cimport structs
from ..minkowski cimport scratch
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body
from ..bodies cimport poses
from ..minkowski.scene cimport Scene

ctypedef double complex Vec

cdef bint is_upright(Body* body) noexcept nogil
cdef Box difference(Body* mover, Body* body) noexcept nogil
cdef double depth_within(Box box, Vec motion) noexcept nogil
cdef bint has_area(Body* body) noexcept nogil
cdef bint is_clear(Scene scene) except -1 nogil
cdef int box_cast(Scene scene, Vec motion) except -1 nogil
@cython.locals(level=bint)
cdef int box_at_box(Scene scene, Box box, Vec motion, double slop) noexcept nogil
