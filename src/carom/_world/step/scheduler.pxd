cimport cython
from libc.stdint cimport int64_t

from ..._native.keys cimport Keys, Slots
from ..._geometry.bodies cimport structs
from ..._native cimport memory, num, vec
from ..storage cimport rows
from . cimport touching
from ..pairs cimport pair_cache
from ..pairs.pair_search cimport PairSearch
from ..storage.handle cimport Handle
from ..storage.store cimport Store
from .touching cimport Touching
from ..pairs.pair_cache cimport PairCache

ctypedef Py_ssize_t Int

@cython.final
cdef class Scheduler:
    cdef Store store
    cdef PairSearch search
    cdef PairCache cache
    cdef int64_t every, keys_layout
    cdef double slow
    cdef Slots due
    cdef Keys keys

    cdef int configure(self, int64_t every, double slow) except -1
    cdef Touching test(self, Touching asleep, Touching awake, int64_t steps)
    @cython.locals(a=Handle, b=Handle)
    cdef int recall_keys(self, Touching before) except -1
    @cython.locals(handle=Handle, chosen=bint, count=Int)
    cdef int choose_due(self, bint everyone) except -1
    @cython.locals(scheduled=bint, kept=Int)
    cdef int finish_step(self) except -1

cdef int note_test(Store store, Int slot) except -1
