from .._values cimport convert, vec2
from .solid cimport Solid

cdef bint _compiled
cdef object _error

cdef class Sealed(Solid):
    cdef tuple _held

cdef hold(Sealed shape, tuple fields)
cpdef read_point(value, name)
cpdef double read_radius(value, name=*) except? -1
