cimport cython
from ..._native cimport Vec, libm as math, vec
from .. cimport outputs
from ..bodies cimport structs
from ..bodies.structs cimport Body
from ..outputs cimport CastOutput

cdef double clearance(Body* body, double size) noexcept nogil
@cython.locals(behind=bint, clear=double, entry=int, leaving=int, k=int)
cdef CastOutput* ray(CastOutput* output, Body* body, Vec start, Vec motion, Vec ahead, double length) noexcept nogil
cdef Vec corner(Body* body, int k, Vec start) noexcept nogil
cdef CastOutput* ray_at_face(CastOutput* output, double clear, Vec normal, double reach, Vec motion) noexcept nogil
cdef CastOutput* ray_at_circle(CastOutput* output, double clear, Vec center, double radius, Vec motion, Vec ahead, double length) noexcept nogil
cdef CastOutput* ray_at_capsule(CastOutput* output, double clear, Body* body, Vec first, Vec last, Vec motion, Vec ahead, double length) noexcept nogil
