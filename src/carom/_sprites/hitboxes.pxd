cimport cython

from .._geometry.bodies.structs cimport Body

cdef object _Rect, _RECT_PROPERTY, _GET_ATTRIBUTE, _RECT_STORAGE

cdef class Placed(Solid):
    cdef Solid shape
    cdef double complex position

    cdef Block _pose(self, Body* body)

@cython.final
cdef class Reader:
    cdef object kind, name, rect_name
    cdef dict rect_names

    cdef area(self, sprite)
    cdef rect(self, sprite)

cdef class CollideBy:
    cdef object first, second

cpdef double complex middle_of(rect) except *
cdef bint is_solid(area) except -1
cdef bint collide(a, b) except -1
cdef Solid solid_of(area)
