cimport cython
from libc.stdint cimport uint32_t

from ..._broadphase.frame_grid cimport passes, sorter
from ..._broadphase.indexes.index cimport Index
from ..._native.keys cimport Keys, Slots
from ..._broadphase.frame_grid.passes cimport FrameGrid
from ..._broadphase.frame_grid.sorter cimport Sorter
from ..._broadphase.indexes cimport cells
from ..._native cimport clock, memory, num
from ..._native.runtime cimport Block
from . cimport lower_bound
from .narrow_phase cimport NarrowPhase
from ..storage.store cimport Store

ctypedef Py_ssize_t Int

cdef Int AUTO_BRUTE, PROXIES_A_THREAD, SEARCHES_A_THREAD, MANY_PAIRS

@cython.final
cdef class PairSearch:
    cdef Store store
    cdef FrameGrid grid
    cdef list narrow_phases
    cdef Sorter sorter
    cdef Keys pairs
    cdef Block spare, tally
    cdef str name
    cdef Int threads, max_pairs
    cdef long long box_pairs, circle_pairs
    cdef double narrow_seconds

    @cython.locals(index=Index)
    cdef int choose(self, choice) except -1
    cdef int check_limit(self, Int count) except -1
    cdef int resolve_auto_index(self) except -1
    cdef double occupancy(self) except -1
    cdef double cell_size(self) except -1
    @cython.locals(narrow=NarrowPhase, began=double)
    cdef int find(self, Slots changed, int mark, Int moving, Int kept) except -1
    @cython.locals(narrow=NarrowPhase, found=Int)
    cdef Int attempt(self, Slots changed, int mark, Int moving, Int limit) except -1
    cdef list workers(self, Int wanted, Int limit)
    @cython.locals(count=Int)
    cdef int write_proxy_keys(self, Slots changed) except -1
    cdef uint32_t resting_groups(self) except? 1
    cdef uint32_t join_resting(self, int mark, uint32_t resting, Int moving) except? 1
    @cython.locals(narrow=NarrowPhase, count=Int)
    cdef int gather(self, Int found) except -1
    @cython.locals(narrow=NarrowPhase)
    cdef bint piled_past(self, Int limit) except -1
