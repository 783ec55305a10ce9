cdef bint _compiled
cdef object _error

cdef class Sealed(Solid):
    pass

cdef hold(Sealed shape, tuple fields)
cdef tuple read_circle(center, radius)
cdef tuple start_circle(Sealed circle, center, radius)
cpdef read_point(value, name)
cpdef double read_radius(value, name=*) except? -1
