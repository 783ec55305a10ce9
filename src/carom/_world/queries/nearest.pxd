cimport cython
from ..._native cimport Int, libm as math
from ..._native.boxes cimport Box, Probe

cdef double FARTHEST, SHORT
cdef Int MEASURED

@cython.final
cdef class NearestSearch:
    cdef Block slots, gaps, queued_slots, queued_gaps
    cdef Int count, queued

    @cython.locals(depth=double, searched=double)
    cdef int run(self, QueryContext context, Int wanted, double within) except -1 nogil
    cdef int feed(self, QueryContext context, Box own, Probe probe, double inner, double outer) except -1 nogil
    cdef int drain(self, QueryContext context, Int wanted, double radius) except -1 nogil
    cdef int measure(self, QueryContext context, Int slot) except -1 nogil
    @cython.locals(place=Int, parent=Int)
    cdef int push(self, double gap, Int slot) except -1 nogil
    @cython.locals(place=Int, child=Int)
    cdef int pop(self) except -1 nogil

cdef bint precedes(double gap, Int slot, double other_gap, Int other_slot) noexcept nogil
cdef double farthest_gap(Box own, Box extent) noexcept nogil
cdef Probe ring_probe(Box own, Box extent, double radius) noexcept nogil
