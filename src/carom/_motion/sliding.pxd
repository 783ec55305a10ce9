cimport cython

from .._geometry.bodies cimport structs
from .._geometry.minkowski cimport scratch
from .._native cimport vec
from . cimport controller as walkers
from .controller cimport Walker

ctypedef double complex Vec

cdef int MOST_HITS
cdef double GROUND_SLOPS

@cython.locals(bounced=bint, ledge=bint)
cdef int slide(Walker walker, Vec motion) except -1
cdef double lowest(Walker walker) except? -1
cdef bint on_ledge(Walker walker, double feet) except -1
@cython.locals(low_enough=bint)
cdef double climb(Walker walker, Vec level, bint on_corner) except -1
cdef bint finds_floor(Walker walker, double depth) except -1
@cython.locals(snapping=bint)
cdef int find_ground(Walker walker, Vec motion, bint may_snap) except -1
