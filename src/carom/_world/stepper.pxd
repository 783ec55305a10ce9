cimport cython
from libc.stdint cimport int64_t, uint64_t

from .._index.index cimport Keys, Slots
from .._native cimport boxes, forms, memory, num, rows, runtime, vec
from . cimport touching
from . cimport tracker as trackers
from .finder cimport Finder
from .handle cimport Handle
from .passes cimport Passes
from .store cimport Store
from .touching cimport Touching
from .tracker cimport Tracker

ctypedef Py_ssize_t Int

@cython.final
cdef class Stepper:
    cdef Store store
    cdef Finder finder
    cdef Tracker tracker
    cdef Passes passes
    cdef Touching settled, lively
    cdef int64_t settled_version, lively_version, steps, every, box_pairs, circle_pairs
    cdef double slow, seconds, narrow_seconds
    cdef Slots due
    cdef Keys keys
    cdef int64_t keys_layout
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
    cdef Touching scheduled(self)
    @cython.locals(a=Handle, b=Handle)
    cdef int recall_keys(self) except -1
    cdef int forget_versions(self) except -1
    @cython.locals(handle=Handle, everyone=bint, chosen=bint, count=Int)
    cdef int choose_due(self) except -1

cdef int note_test(Store store, Int slot) except -1
