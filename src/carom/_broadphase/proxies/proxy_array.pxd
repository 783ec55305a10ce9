cimport cython
from ..._native cimport Int, uint32_t, uint64_t

@cython.final
cdef class ProxyArray:
    cdef Block boxes, groups, filters, partners
    cdef Int count, total
    cdef uint32_t used

    cdef Int size_of(self, Int group) except -1
    cdef int leave(self, Int slot) except -1
    cdef Int join(self, Int slot, uint64_t layer, uint64_t mask, bint static, bint sensor) except -1
    @cython.locals(found=Int)
    cdef Int find(self, uint64_t layer, uint64_t mask, bint static, bint sensor) except -1
    cdef uint32_t holding(self, uint64_t mask, bint sensors) noexcept nogil
