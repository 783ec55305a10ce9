cimport cython
from libc.stdint cimport uint32_t

from ..._native cimport boxes, libm as math, memory, num
from . cimport cells
from ..._native.boxes cimport Probe
from ..._native.runtime cimport Block
from ..._native.keys cimport Keys

ctypedef Py_ssize_t Int

@cython.final
cdef class ProxyArray:
    cdef Block boxes, groups, partners
    cdef Int count

cdef class Index:
    cdef ProxyArray proxies

    cdef int update(self, Int slot) except -1 nogil
    cdef int rebalance(self) except -1 nogil
    cdef int expect(self, uint32_t wanted, Int searches) except -1
    cdef int search(self, Probe probe, uint32_t wanted, Keys found) except -1 nogil
    cdef double stride(self, uint32_t wanted) noexcept nogil
    cdef double occupancy(self) noexcept nogil
    cdef list regions(self)
