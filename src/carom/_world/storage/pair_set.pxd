cimport cython
from ..._native cimport Int, uint64_t

@cython.final
cdef class PairSet:
    cdef Block block
    cdef Int size, used, changes
    cdef list version

    cdef bint is_full(self) noexcept
    @cython.locals(place=Int)
    cdef Int find(self, uint64_t low, uint64_t high) except -1 nogil
    cdef bint holds(self, uint64_t a, uint64_t b) except -1 nogil
    cdef int put(self, uint64_t a, uint64_t b, bint held) except -1
    cdef int change(self, uint64_t a, uint64_t b, bint held) except -1
    cdef list go_to(self, list version)
    cdef list listed(self)
