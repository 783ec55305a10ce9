cimport cython
from ..._native cimport Int, Vec, libm as math
from ..bodies.structs cimport Body, Piece
from ..outputs cimport CastOutput
from .ray_rows cimport Ray

cdef CastOutput* answer(Ray* ray, CastOutput* output) noexcept nogil
cdef void at_body(Ray* ray, Body* body, int tag) noexcept nogil
cdef void at_piece(Ray* ray, Body* body, Int index, double clear, int tag) noexcept nogil
@cython.locals(shared=bint)
cdef void at_face(Ray* ray, Body* body, Vec normal, double reach, double clear, int tag) noexcept nogil
cdef void at_circle(Ray* ray, Vec center, double radius, double clear, int tag) noexcept nogil
cdef void at_capsule(Ray* ray, Body* body, Vec first, Vec last, Vec normal, double radius, double clear, int tag) noexcept nogil
@cython.locals(entry=int, leaving=int, k=int, stop=int, least=double)
cdef void at_polygon(Ray* ray, Body* body, Piece* piece, double clear, int tag) noexcept nogil
