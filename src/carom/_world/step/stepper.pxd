cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._native.keys cimport Keys
from ..._native cimport memory, num, runtime
from ..storage cimport rows
from . cimport touching
from ..pairs.pair_search cimport Finder
from .continuous cimport Passes
from .scheduler cimport Scheduler
from ..storage.store cimport Store
from .touching cimport Touching
from ..pairs.pair_cache cimport Tracker

ctypedef Py_ssize_t Int

@cython.final
cdef class Stepper:
    cdef Store store
    cdef Finder finder
    cdef Tracker tracker
    cdef Scheduler scheduler
    cdef Passes passes
    cdef Touching settled, lively
    cdef int64_t settled_version, lively_version, steps, box_pairs, circle_pairs
    cdef double seconds, narrow_seconds
    cdef Int colliders, exact_pairs

    cpdef grow_up(self)
    cpdef set_limits(self, Int threads, Int max_pairs)
    cpdef set_schedule(self, int64_t every, double slow)
    cdef int note(self, double began, bint searched, Int exact_pairs) except -1
    cdef bint refresh(self) except -1
    cdef Keys keys_between(self, uint64_t first, uint64_t second)
    cpdef list pairs(self, uint64_t first, uint64_t second)
    @cython.locals(settled=Touching, lively=Touching, searched=bint)
    cpdef tuple step(self)
    @cython.locals(scheduled=bint)
    cdef int finish_step(self) except -1
    cdef int forget_versions(self) except -1
