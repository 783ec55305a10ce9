cimport cython
from ..._native cimport Int, Vec, libm as math

cdef Int MOST_A_CELL

@cython.final
cdef class CrowdPairs:
    cdef Keys found
    cdef Block waiting, cells, starts, order, circles
    cdef Int size, stride, most, room
    cdef bint complete
    cdef double scale, margin

    cdef int find(self, Vec* centers, double* radii, Int count, double margin) except -1 nogil
    cdef bint find_all(self, Vec* centers, double* radii, Int count, Int most) except -1 nogil
    @cython.locals(small=Int, large=Int, member=Int, cell=Int)
    cdef int list_pairs(self, Vec* centers, double* radii, Int count, double margin) except -1 nogil
    cdef inline Int cell_of(self, double x, double y) noexcept nogil
    @cython.locals(last=Int, member=Int, place=Int)
    cdef int sort(self, Vec* centers, double* radii, Int first, Int count, double side) except -1 nogil
    cdef int search(self, Int member, Vec center, double reach, double widest) except -1 nogil
    cdef inline int scan_cells(self, Int member, Vec center, double reach, Int first, Int cells) except -1 nogil
    cdef inline Int scan(self, Int member, Vec center, double reach, Int start, Int end, Int cells) except -1 nogil
    @cython.locals(count=Int, limit=Int)
    cdef inline Int take(self, Int member, Vec center, double reach, Int start, Int end, Int most) except -1 nogil
