cimport cython
from ..._native cimport Vec, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Scene
from ..outputs cimport CastOutput

cdef bint is_upright(Body* body) noexcept nogil
cdef bint are_upright(Body* a, Body* b) noexcept nogil
cdef Box difference(Body* mover, Body* body) noexcept nogil
cdef double depth_within(Box box, Vec motion) noexcept nogil
cdef bint has_area(Body* body) noexcept nogil
cdef bint is_clear(Scene scene) noexcept nogil
cdef CastOutput* box_cast(Scene scene, CastOutput* output, Vec motion) noexcept nogil
@cython.locals(level=bint)
cdef CastOutput* box_at_box(CastOutput* output, Box box, Vec motion, double slop) noexcept nogil
cdef Vec nearest_in(boxes.Box box, Vec point) noexcept nogil
cdef bint faces_side(Body* disc, Body* body, outputs.CastOutput* hit, Vec motion, double clear) noexcept nogil
