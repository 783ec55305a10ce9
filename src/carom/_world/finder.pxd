cimport cython
from libc.stdint cimport uint32_t

from .._index cimport lanes, sorter
from .._index.index cimport Index
from .._index.keys cimport Keys, Slots
from .._index.lanes cimport Sheet
from .._index.sorter cimport Sorter
from .._native cimport cells, clock, memory, num
from .._native.runtime cimport Block
from . cimport piles
from .narrow cimport Tester
from .store cimport Store

ctypedef Py_ssize_t Int

cdef Int AUTO_BRUTE, TICKETS_A_THREAD, SEARCHES_A_THREAD, MANY_PAIRS

@cython.final
cdef class Finder:
    cdef Store store
    cdef Sheet sheet
    cdef list testers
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
    cdef int grow_up(self) except -1
    cdef double occupancy(self) except -1
    cdef double cell_size(self) except -1
    @cython.locals(tester=Tester, began=double)
    cdef int find(self, Slots changed, int mark, Int restless, Int kept) except -1
    @cython.locals(tester=Tester, found=Int)
    cdef Int attempt(self, Slots changed, int mark, Int restless, Int limit) except -1
    cdef list team(self, Int wanted, Int limit)
    @cython.locals(count=Int)
    cdef int write_tickets(self, Slots changed) except -1
    cdef uint32_t resting_shelves(self) except? 1
    cdef uint32_t join_resting(self, int mark, uint32_t resting, Int restless) except? 1
    @cython.locals(tester=Tester, count=Int)
    cdef int gather(self, Int found) except -1
    @cython.locals(tester=Tester)
    cdef bint piled_past(self, Int limit) except -1
