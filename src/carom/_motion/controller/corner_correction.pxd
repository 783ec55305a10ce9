cimport cython
from ..._native cimport Vec, libm as math

cdef bint cut_corner(Solids solids, Settings settings, Path path, Vec heading, Vec normal, Vec point) except -1 nogil
@cython.locals(deep=bint, side=int)
cdef double shortest_shift(Solids solids, Vec ahead, double depth, double most) except? -1 nogil
cdef bint has_crossed(Solids solids, Vec ahead, double depth) except -1 nogil
