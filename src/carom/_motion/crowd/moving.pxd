cimport cython
from libc.stdint cimport uint8_t

from ..._native cimport Int, Vec, int64_t

cdef class CrowdMove(Crowd):
    cdef Block rows, asked, floors, feet
    cdef Keys hits, dropped, droppers
    cdef (double*) went, normals, given, turns
    cdef int64_t* ids
    cdef uint8_t* flags
    cdef bint drop, only_enabled, turning

    @cython.locals(count=Int)
    cpdef tuple move(self, Members members, motions, turns, chosen, Settings settings, bint drop)
    cdef int run(self, Int part) except -1 nogil
    cdef int fill_grid_for(self, double scale) except -1 nogil
    cdef int keep_drop(self) except -1 nogil
    cdef int note_hit(self, Int row, Int slot, int kind, Vec normal) except -1 nogil
    cdef int write(self) except -1

@cython.locals(count=Int)
cpdef toward(Members members, points, distances, chosen)
