cimport cython
from ..._native cimport Int, Vec, libm as math
from ..bodies.structs cimport Body
from ..outputs cimport PenetrationOutput
from .faces cimport Face

cdef double PARALLEL

cdef Int kind_of(Body* body) noexcept nogil
cdef bint contact(Body* a, Body* b, Block room, PenetrationOutput* output) except -1 nogil
cdef bint of_circles(Vec a, double a_radius, Vec b, double b_radius, PenetrationOutput* output) noexcept nogil
@cython.locals(best=Int, k=Int)
cdef bint of_cores(Body* a, Body* b, Face* ring, PenetrationOutput* output) noexcept nogil
@cython.locals(i=Int, j=Int, k=Int, m=Int, n=Int, end=Int, placed=Int)
cdef Int merge(Body* a, Body* b, Face* ring) noexcept nogil
cdef bint is_passed(Vec normal, Vec current) noexcept nogil
cdef Int close(Face* ring, Int end) noexcept nogil
cdef Vec corner(Face* ring, Int k) noexcept nogil
cdef Vec on_face(Face* ring, Int k, double short_of_end, double radius) noexcept nogil
cdef Vec world_normal(Body* a, Body* b, Face* ring, Int k) noexcept nogil
@cython.locals(_=Int)
cdef bint mix_with_far_side(
    Face* ring, Int end, Int k, Vec normal, Vec near, double radius, double their_radius, double slop, PenetrationOutput* output
) noexcept nogil
