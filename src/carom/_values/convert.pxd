cimport cython
from libc.stdint cimport uint64_t

cdef uint64_t ALL_BITS

cpdef double real(value, name) except? -1
cdef bint is_complex(value) except -1
cpdef double finite(value, name, error) except? -1
cpdef double coordinate(value, name, error) except? -1
cpdef double size(value, name, error) except? -1
cpdef double complex pair(value, name, error) except *
@cython.locals(items=list, rows=bint)
cpdef numbers(values, name, int width)
cdef double complex within(value, name, error, double limit) except *
cpdef double complex point(value, name, error) except *
cpdef double complex offset(value, name, error) except *
cpdef double complex direction(value, name) except *
cdef double complex one_way(value) except *
cpdef double bounce(value) except? -2
@cython.locals(number=object)
cpdef uint64_t bits(value, name) except? 0
cpdef bint switch(value, name) except -1
