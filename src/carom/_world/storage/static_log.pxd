cimport cython
from ..._native cimport Int, int64_t

@cython.final
cdef class StaticLog:
    cdef Slots slots
    cdef Block static
    cdef int64_t dropped
    cdef bint on

    cdef int note(self, Int slot, bint static, Int slots) except -1
