cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._native.keys cimport Keys
from ..._native cimport memory, num
from ..storage cimport rows
from ..._values cimport convert
from .pair_search cimport Finder
from ..storage.store cimport Store

ctypedef Py_ssize_t Int

cdef Int SETTLE_PAIRS, SETTLE_CALLS

@cython.final
cdef class Tracker:
    cdef Store store
    cdef Finder finder
    cdef Keys lively, settled, kept, whole
    cdef int64_t lively_version, settled_version
    cdef Int calm

    cdef bint refresh(self) except -1
    cdef bint any_anchored(self) except -1
    @cython.locals(mark=int)
    cdef int anchor(self, Keys pairs, bint on) except -1
    @cython.locals(count=Int)
    cdef int keep_unmarked(self, Keys pairs, int mark) except -1
    cdef int merge_into(self, Keys target, Keys other) except -1
    cdef Int count(self) noexcept
    cdef Keys between(self, uint64_t first, uint64_t second)

cdef void swap(Keys a, Keys b) noexcept
@cython.locals(i=Int, j=Int)
cdef int merge(Keys a, Keys b, Keys out) except -1
