cimport cython
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box
from .edges cimport Edge

cdef double SHALLOW

@cython.final
cdef class Sweep(SweepLine):
    cdef Builder builder
    cdef Block touched, ends, order
    cdef Int count, touched_count
    cdef double y
    cdef Vec fault
    cdef bint faulty, filling

    @cython.locals(total=Int, start=Int, stop=Int, kind=int, k=Int, ring=list)
    cdef int run(self, list rings) except -1
    cdef int handle(self, Int index, bint is_high, int kind) except -1
    cdef Edge* add_edge(self, Vec start, Vec end) noexcept
    cdef int touch(self, Int index) except -1
    cdef int check_level(self, Int index) except -1
    cdef void note_fault(self, Vec place) noexcept
    cdef int pair_up(self) except -1
    cdef void check_order(self, Edge* left, Edge* right) noexcept
    cdef bint together(self, Int a, Int b) except -1
    cdef Int bundle_end(self, Int index, bint onward) except -1
    cdef Int balance(self, Int index, bint onward) except? -9999
    cdef int pair_from(self, Int index) except -1
    cdef int clear_bundle(self, Int index) except -1
    @cython.locals(index=Int, start=Int, end=Int)
    cdef int add_doubled_edges(self) except -1
    @cython.locals(index=Int, low=double, high=double)
    cdef int mark_doubled(self, list row) except -1
    cdef int check_sliver(self, Int left, Int right) except -1
    cdef int reopen(self, Int index, Int partner) except -1
    cdef int close(self, Edge* left) except -1

cpdef find_crossing(list rings)
cpdef fill(list rings, Builder builder)
cdef Box box_of(list rings) except *
@cython.locals(y=double, first=double, last=double)
cdef list levelled(list rings, double slop)
cdef double x_at(Edge* edge, double y) noexcept
