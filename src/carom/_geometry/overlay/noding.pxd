cimport cython
from ..._native cimport Int, Vec
from ..building.edges cimport Edge
from .segments cimport Segment

# The class cannot be final, since Cython then refuses to override `goes_after`.
cdef class Noder(SweepLine):
    cdef Arrangement graph
    cdef Slots found, around
    cdef list swaps
    cdef Vec due
    cdef Int rule, limit, nodes, crossings
    cdef bint exact

    @cython.locals(start=Int, end=Int)
    cdef bint run(self) except -1
    @cython.final
    cdef Int at(self, Int node) noexcept
    @cython.final
    cdef int seat(self, Int index, Int node) except -1
    @cython.locals(node=Int, ending=Int, index=Int)
    cdef int visit(self, Int corner, Int start, Int end) except -1
    @cython.final
    cdef int side_of(self, Int index, Int corner) except -2
    @cython.final
    cdef int order_at(self, Int a, Int b, bint at_end) except -2
    cdef bint goes_after(self, Edge* listed, Edge* new) except -1
    @cython.final
    cdef int check(self, Int left, Int right) except -1
    @cython.locals(a=Int, b=Int)
    cdef int swap(self) except -1
    cdef int refuse(self) except -1
    cdef Vec crossing(self, Int a, Int b) noexcept
    @cython.final
    cdef bint holds(self, Int first, Int second) noexcept
    @cython.final
    cdef int wind(self, Int before, Int index) except -1
    cdef int list_endings(self, Int corner, Int node) except -1
    cdef int join(self, Int corner) except -1

cdef Int end_of(Segment* edge) noexcept
cdef Vec meeting(Vec p, Vec q, Vec r, Vec s) noexcept
cdef double between(double start, double end, double before, double after) noexcept
