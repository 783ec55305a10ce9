cimport cython
from ..._native cimport Int, Vec, libm as math
from ..motion_rows cimport State

cdef int SAMPLES

cdef double feet(Solids solids, Vec up) noexcept nogil
cdef int find_top(Solids solids, Settings settings, Vec point, Vec normal) except -2 nogil
@cython.locals(on_floor=bint)
cdef bint is_on_step(Solids solids, Settings settings, Path path, Vec point, Vec normal) except -1 nogil
cdef double climb(Solids solids, Settings settings, Path path, Vec level, Vec point, Vec normal) except -1 nogil
cdef bint find_support(Solids solids, Settings settings, Path path, double depth, bint rising) except -1 nogil
cdef bint is_held(Solids solids, Settings settings, Path path, Vec point, Vec normal) except -1 nogil
cdef int find_ground(Solids solids, Settings settings, Path path, Vec motion, bint rising) except -1 nogil
@cython.locals(best=int, merit=int)
cdef int choose_floor(Solids solids, Path path, State* before, double near) except -1 nogil
cdef bint stay_on_top(Solids solids, Settings settings, Path path, Int floor, double lift) except -1 nogil
