cimport cython
from ..._native cimport Int, Vec
from .graph_rows cimport Walker

cdef double BEND, MARGIN

@cython.final
cdef class Waypoints:
    cdef Block block
    cdef Int count
    cdef double length

    cdef Vec at(self, Int index) noexcept
    cdef int add(self, Vec point) except -1
    @cython.locals(k=Int, after=Vec)
    cdef int trace(self, Search search, Walker* walker, double limit, list outward) except -1
    cdef int bend(self, WallGrid grid, Corner corner, Vec before, Vec after) except -1
    @cython.locals(points=list, k=Int, moved=bint)
    cdef list with_margin(self, WallGrid grid, list outward)
    cdef Vec farthest_in_sight(self, WallGrid grid, double distance) except *
