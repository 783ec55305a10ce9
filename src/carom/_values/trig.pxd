from .._native cimport libm as math

cpdef double complex rotation_of(double angle) noexcept nogil
cdef double short_way(double angle) noexcept nogil
