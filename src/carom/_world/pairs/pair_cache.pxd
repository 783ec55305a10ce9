cimport cython
from ..._native cimport Int, int64_t, uint64_t

cdef Int SLEEP_PAIRS, SLEEP_CALLS

@cython.final
cdef class PairCache:
    cdef Store store
    cdef readonly PairSearch search
    cdef Keys awake, asleep, chosen, whole
    cdef int64_t awake_version, asleep_version
    cdef Int quiet_calls

    cdef int refresh(self) except -1
    cdef bint any_asleep(self) except -1
    cdef int merge_into(self, Keys target, Keys other) except -1
    cdef Int count(self) noexcept
    cdef Keys current(self, uint64_t first, uint64_t second)
    cdef Keys between(self, uint64_t first, uint64_t second)

cdef void swap(Keys a, Keys b) noexcept
@cython.locals(i=Int, j=Int)
cdef int merge(Keys a, Keys b, Keys out) except -1
