cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._native.keys cimport Keys
from ..._native cimport memory, num
from ..storage cimport rows
from ..._values cimport convert
from .pair_search cimport PairSearch
from ..storage.store cimport Store

ctypedef Py_ssize_t Int

cdef Int SLEEP_PAIRS, SLEEP_CALLS

@cython.final
cdef class PairCache:
    cdef Store store
    cdef PairSearch search
    cdef Keys awake, asleep, kept, whole
    cdef int64_t awake_version, asleep_version
    cdef Int quiet_calls

    cdef bint refresh(self) except -1
    cdef bint any_asleep(self) except -1
    @cython.locals(mark=int)
    cdef int mark_asleep(self, Keys pairs, bint on) except -1
    @cython.locals(count=Int)
    cdef int keep_unmarked(self, Keys pairs, int mark) except -1
    cdef int merge_into(self, Keys target, Keys other) except -1
    cdef Int count(self) noexcept
    cdef Keys between(self, uint64_t first, uint64_t second)

cdef void swap(Keys a, Keys b) noexcept
@cython.locals(i=Int, j=Int)
cdef int merge(Keys a, Keys b, Keys out) except -1
