cimport cython
from libc.stdint cimport uint32_t, uint64_t

from ..._broadphase.indexes cimport cells
from ..._native cimport memory, num
from . cimport rows
from .rows cimport Traits
from ..._native.runtime cimport Block

ctypedef Py_ssize_t Int

cdef Int MIXED, MIXED_STATIC

@cython.final
cdef class FilterGroups:
    cdef Block block, partners
    cdef uint32_t used
    cdef Int total

    cdef Int count(self, Int group) except -1
    cdef Int take(self, Traits* traits) except -1
    cdef int release(self, Int group) except -1
    cdef Int find(self, uint64_t layer, uint64_t mask, int flags) except -1
    cdef uint32_t holding(self, uint64_t mask, bint sensors) noexcept nogil

cdef bint can_pair(Traits* a, Traits* b) noexcept nogil
