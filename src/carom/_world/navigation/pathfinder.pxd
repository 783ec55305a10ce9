cimport cython
from ..._native cimport Int, Vec, libm as math
from ..storage.store cimport Store
from .graph_rows cimport Walker

@cython.final
cdef class Pathfinder:
    cdef FreeSpace space
    cdef Store store
    cdef Search search
    cdef Waypoints waypoints
    cdef Block following

    cpdef list path(self, Vec start, Vec goal, bint partial)
    cdef bint connects(self, Vec start, Vec goal) except -1
    cdef Vec nearest_reached(self, Vec start, Vec goal) except *
    @cython.locals(row=Int)
    cpdef int steer(self, Members members, chosen, goals, distances, motions) except -1
    @cython.locals(end=Int)
    cdef dict group(self, double* points, Int count)
    cdef Vec step(self, Walker* walker, Vec position, double distance) except *
