cimport cython
from ..._native cimport Int, Vec, int32_t, int64_t
from .edges cimport Edge

cdef Int LEVELS

cdef class SweepLine:
    cdef Block edges, nexts, previous
    cdef Edge* rows
    cdef int32_t* next_rows
    cdef int32_t* previous_rows
    cdef double slop

    @cython.final
    cdef Edge* edge(self, Int index) noexcept
    cdef int reserve(self, Int count) except -1
    @cython.final
    cdef Int beside(self, Int index, bint onward) noexcept
    @cython.final
    cdef int side(self, Edge* edge, Vec point) noexcept
    cdef int order_above(self, Edge* a, Edge* b) noexcept
    cdef bint goes_after(self, Edge* listed, Edge* new) except -1
    cdef Int link(self, int64_t index) except -1
    cdef Int unlink(self, Int index) except -1
    cdef Int first_past(self, Vec point) except -1
