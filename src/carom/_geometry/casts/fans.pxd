cimport cython
from ..._native cimport Int, Vec, libm as math, uint32_t
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body
from .ray_rows cimport Ray

cdef Int MOST_RAYS, SECTORS, PIECES_A_RAY

@cython.final
cdef class Fan:
    cdef Block block, sectors
    cdef Ray* rays
    cdef uint32_t* before
    cdef Int count, budget
    cdef Vec start
    cdef double reach

    cdef void begin(self, Vec start) noexcept nogil
    cdef void add(self, Vec motion) noexcept nogil
    @cython.locals(longest=double, earlier=uint32_t)
    cdef Box close(self, double reach) noexcept nogil
    cdef bint is_sure(self, Ray* ray) noexcept nogil
    cdef void at_body(self, Body* body, int tag, Box box) noexcept nogil
    @cython.locals(rays=uint32_t, gap=double, tangent=double)
    cdef void at_piece(self, Body* body, Int index, Vec center, double radius, double clear, int tag) noexcept nogil
    @cython.locals(rays=uint32_t, gap=double, height=double, rising=bint)
    cdef void at_segment(self, Body* body, Int arc, double clear, int tag) noexcept nogil
    cdef uint32_t between(self, Vec first, Vec last, Vec turn) noexcept nogil

cdef Int sector_of(Vec direction) noexcept nogil
