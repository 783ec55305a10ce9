cimport cython
from ..._native cimport Int, Vec, int64_t
from .edges cimport Edge

cdef Int LEVELS

cdef class SweepLine:
    cdef Block edges, nexts, previous
    cdef double slop

    @cython.final
    cdef Edge* edge(self, Int index) except NULL
    cdef int reserve(self, Int count) except -1
    @cython.final
    cdef Int beside(self, Int index, bint onward) except -1
    @cython.final
    cdef int side(self, Edge* edge, Vec point) noexcept
    cdef int order_above(self, Edge* a, Edge* b) noexcept
    cdef bint goes_after(self, Edge* listed, Edge* new) except -1
    cdef Int link(self, int64_t index) except -1
    cdef Int unlink(self, Int index) except -1
    cdef Int first_past(self, Vec point) except -1
