from .._geometry cimport poses
from .._native cimport forms
from .._native.forms cimport Body
from .._native.runtime cimport Block
from .._shapes.solid cimport Solid
from .._values cimport convert

cdef class Placed(Solid):
    cdef Solid shape
    cdef double complex at

    cdef Block _pose(self, Body* body)

cdef bint has_hitbox(sprite) except -1
cdef Solid placed(sprite)
cdef bint collide(a, b) except -1
cdef Solid solid_of(sprite)
