cimport cython

from ..bodies cimport structs
from ..._native cimport libm as math, vec
from ..minkowski cimport scratch
from ..bodies.structs cimport Body
from ..minkowski.scene cimport Scene

ctypedef double complex Vec

cdef double clearance(Body* body, double size) noexcept nogil
@cython.locals(behind=bint, clear=double, entry=int, leaving=int, k=int)
cdef int ray(Scene scene, Body* body, Vec motion, Vec ahead, double length) noexcept nogil
cdef Vec corner(Body* body, int k, Vec start) noexcept nogil
cdef int ray_at_face(Scene scene, Vec normal, double reach, Vec motion) noexcept nogil
cdef int ray_at_circle(Scene scene, Vec center, double radius, Vec motion, Vec ahead, double length) noexcept nogil
cdef int ray_at_capsule(Scene scene, Body* body, Vec first, Vec last, Vec motion, Vec ahead, double length) noexcept nogil
