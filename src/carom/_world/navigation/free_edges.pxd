cimport cython
from ..._native cimport Int, Vec, libm as math
from .walls cimport Wall

cdef Vec nearest_free(FreeSpace space, Vec point, bint solid) except *
cdef double first_reach(FreeSpace space, Vec point) noexcept
cdef Vec out_of_deepest(WallGrid grid, Vec point) except *
@cython.locals(points=list, each=Vec, low=double, high=double)
cdef list outline_near(FreeSpace space, Vec point, double reach)
cdef int add_arc_points(WallGrid grid, Corner corner, Vec direction, list points) except -1
cdef Vec side_of(Wall* wall, Int side) noexcept
@cython.locals(found=list, low=double, high=double)
cdef list stretches(WallGrid grid, Wall* wall, Vec origin, double start, double end)
cdef list outline(FreeSpace space)
