cimport cython
from ..._native cimport Int, int64_t, uint64_t
from .touch_rows cimport Touch

@cython.final
cdef class Touching:
    cdef Block block
    cdef readonly Int count
    cdef list handles
    cdef bint any_passing

    cpdef append(self, Handle a, Handle b, tuple layers, bint passing, int hidden)
    cdef int copy_from(self, Touching other, Int index) except -1
    cdef bint holds(self, int64_t first, int64_t second) except -1
    cdef Int find(self, int64_t first, int64_t second) except -2
    cpdef list listed(self)

cdef Touching from_keys(Store store, Keys pairs, bint passing)
cdef Touching without(Touching source, Touching other)
cdef Touching hiding(Touching source, list indexes, int reason)
@cython.locals(handle=Handle)
cdef Touching ending_restarted(Touching source)
cdef Touching only_passing(Touching source)
cdef int order(Touch* a, Touch* b) noexcept
@cython.locals(i=Int, j=Int, side=int)
cpdef Touching united(Touching a, Touching b)
@cython.locals(every=int, shared=int, absent=int, found=bint)
cpdef list select(Touching source, Touching other, int rule, uint64_t first, uint64_t second, bint stopping)
@cython.locals(a=Handle, b=Handle)
cpdef tuple ids_of(tuple pair)
@cython.locals(a=Handle, b=Handle)
cpdef bint both_active(tuple pair) except -1
