cimport cython
from .._native cimport Int, uint32_t
from .indexes.hash_grid cimport HashGrid
from .indexes.quadtree cimport Tree

cdef Int AUTO_BRUTE, PROXIES_A_THREAD, SEARCHES_A_THREAD, TREE_MOVES

@cython.final
cdef class BroadPhase:
    cdef ProxyArray proxies
    cdef Index index
    cdef FrameGrid grid
    cdef Sorter sorter
    cdef list workers
    cdef str name
    cdef bint undecided, gridded, sorting, first
    cdef uint32_t searched, joined

    @cython.locals(index=Index)
    cdef int choose(self, choice) except -1
    cdef bint has_outgrown_brute_force(self, Int count) noexcept
    cdef double occupancy(self) except -1
    cdef double cell_size(self) except -1
    cdef int begin(self, Slots changed, Block marks, int mark, Int moving) except -1
    @cython.locals(worker=Worker)
    cdef Int next_round(self, Int threads) except -1
    @cython.locals(worker=Worker)
    cdef list team(self, Int size)
