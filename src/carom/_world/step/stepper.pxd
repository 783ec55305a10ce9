cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._native.keys cimport Keys
from ..._native cimport memory, num, runtime
from ..storage cimport rows
from . cimport touching
from ..pairs.pair_search cimport PairSearch
from .continuous cimport ContinuousCollision
from .scheduler cimport Scheduler
from ..storage.store cimport Store
from .touching cimport Touching
from ..pairs.pair_cache cimport PairCache

ctypedef Py_ssize_t Int

@cython.final
cdef class Stepper:
    cdef Store store
    cdef PairSearch search
    cdef PairCache cache
    cdef Scheduler scheduler
    cdef ContinuousCollision continuous
    cdef Touching asleep, awake
    cdef int64_t asleep_version, awake_version, steps, box_pairs, circle_pairs
    cdef double seconds, narrow_seconds
    cdef Int colliders, exact_pairs

    cpdef resolve_auto_index(self)
    cpdef set_limits(self, Int threads, Int max_pairs)
    cpdef set_schedule(self, int64_t every, double slow)
    cdef int note(self, double began, bint searched, Int exact_pairs) except -1
    cdef bint refresh(self) except -1
    cdef Keys keys_between(self, uint64_t first, uint64_t second)
    cpdef list pairs(self, uint64_t first, uint64_t second)
    @cython.locals(asleep=Touching, awake=Touching, searched=bint)
    cpdef tuple step(self)
    @cython.locals(scheduled=bint)
    cdef int finish_step(self) except -1
    cdef int forget_versions(self) except -1
