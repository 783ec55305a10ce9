from ..._native cimport Int, libm as math, uint32_t
from ..._native.boxes cimport Box, Probe

cdef class Index:
    cdef ProxyArray proxies
    cdef uint32_t updated

    cdef int update(self, Int slot) except -1 nogil
    cdef int rebalance(self) except -1 nogil
    cdef int expect(self, uint32_t wanted, Int searches) except -1
    cdef int search(self, Probe probe, uint32_t wanted, Keys found) except -1 nogil
    cdef double stride(self, uint32_t wanted) noexcept nogil
    cdef Box extent(self, uint32_t wanted) noexcept nogil
    cdef double occupancy(self) noexcept nogil
    cdef list regions(self)
