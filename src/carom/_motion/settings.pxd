cimport cython
from .._native cimport Vec, uint64_t

@cython.final
cdef class Settings:
    cdef object __weakref__
    cdef readonly object options
    cdef Vec up
    cdef double least_rise, snap, step_height, bounce, friction, corner_correction
    cdef uint64_t blocked_by
    cdef bint top_down, pushable

    cdef int kind_of(self, Vec normal) noexcept nogil
