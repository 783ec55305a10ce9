cimport cython
from libc.stdint cimport uint8_t
from ..._native cimport Int, Vec, uint32_t
from ..bodies.structs cimport Body
from .front_faces cimport FrontFace

cdef double SAME_SLOPS, POINT_TOLERANCES

cdef bint is_blind(Viewpoint view) except -1 nogil
@cython.locals(count=Int, span=Int, level=bint, upright=bint)
cdef Int outline(Viewpoint view, Block block) except -1 nogil
cdef bint is_at_corner(FrontFace* face, double bearing) noexcept nogil
cdef Vec step_end(Envelope envelope, FrontFace* face, FrontFace* other, double bearing) noexcept nogil
cdef double tolerance_at(Viewpoint view, Vec point) noexcept nogil
cdef bint is_straight(Viewpoint view, Vec a, Vec b, Vec c) noexcept nogil
@cython.locals(first=Int, kept=Int)
cdef Int cleaned(Viewpoint view, Vec* points, Int count) noexcept nogil
@cython.locals(envelope=Envelope, wide=bint)
cdef int mark_curved(Viewpoint view, uint8_t* seen) except -1
@cython.locals(seen=bint)
cdef bint sees(Viewpoint view, Body* body, Vec open_side, uint32_t walls) except -1 nogil
cdef bint sees_face(Viewpoint view, FrontFace* face, uint32_t walls) except -1 nogil
@cython.locals(is_point=bint)
cdef bint sees_stretch(Viewpoint view, FrontFace* face, Int owner, double low, double high, uint32_t walls) except -1 nogil
@cython.locals(side=int)
cdef bint is_behind_wall(Viewpoint view, Vec point, double bearing, double near, uint32_t walls) except -1 nogil
