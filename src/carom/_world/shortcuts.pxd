cimport cython

from .._geometry cimport poses
from .._geometry.scene cimport Scene
from .._native cimport boxes, forms, libm as math, scratch, vec
from .._native.boxes cimport Box
from .._native.forms cimport Body

ctypedef double complex Vec

cdef int MISS, HIT, UNSURE

cdef double clearance(Body* body, double size) noexcept nogil
@cython.locals(behind=bint, clear=double, entry=int, leaving=int, k=int)
cdef int ray(Scene scene, Body* body, Vec motion, Vec ahead, double length) noexcept nogil
cdef Vec corner(Body* body, int k, Vec start) noexcept nogil
cdef int ray_at_face(Scene scene, Vec normal, double reach, Vec motion) noexcept nogil
cdef int ray_at_circle(Scene scene, Vec center, double radius, Vec motion, Vec ahead, double length) noexcept nogil
cdef int ray_at_capsule(Scene scene, Body* body, Vec first, Vec last, Vec motion, Vec ahead, double length) noexcept nogil
cdef bint is_upright(Body* body) noexcept nogil
cdef Box difference(Body* mover, Body* body) noexcept nogil
cdef double depth_within(Box box, Vec motion) noexcept nogil
cdef bint has_area(Body* body) noexcept nogil
cdef bint is_clear(Scene scene) except -1 nogil
cdef int box_cast(Scene scene, Vec motion) except -1 nogil
@cython.locals(level=bint)
cdef int box_at_box(Scene scene, Box box, Vec motion, double slop) noexcept nogil
