from .._geometry.bodies cimport poses
from .._geometry.bodies cimport structs
from .._geometry.bodies.structs cimport Body
from .._native.runtime cimport Block
from .._shapes.solid cimport Solid
from .._values cimport convert

cdef class Placed(Solid):
    cdef Solid shape
    cdef double complex position

    cdef Block _pose(self, Body* body)

cdef bint has_hitbox(sprite) except -1
cdef Solid placed(sprite)
cdef bint collide(a, b) except -1
cdef Solid solid_of(sprite)
