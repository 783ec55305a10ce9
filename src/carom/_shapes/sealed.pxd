from .._native cimport objects
from .._values cimport convert, vec2
from .solid cimport Solid

cdef bint _compiled
cdef object _error

cdef class Sealed(Solid):
    pass

cdef hold(Sealed shape, tuple fields)
cdef int seal_circle(circle, center, radius) except -1
cpdef read_point(value, name)
cpdef double read_radius(value, name=*) except? -1
