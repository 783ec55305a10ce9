cimport cython
from .._geometry.bodies cimport poses, structs
from .._native cimport Vec, vec
from . cimport controller as controllers
from .controller cimport CharacterController

cdef int MOST_HITS
cdef double GROUND_SLOPS

@cython.locals(bounced=bint, ledge=bint)
cdef int slide(CharacterController controller, Vec motion) except -1
cdef double lowest(CharacterController controller) except? -1
cdef bint on_ledge(CharacterController controller, double feet) except -1
@cython.locals(low_enough=bint)
cdef double climb(CharacterController controller, Vec level, bint on_corner) except -1
cdef bint finds_floor(CharacterController controller, double depth) except -1
@cython.locals(snapping=bint)
cdef int find_ground(CharacterController controller, Vec motion, bint may_snap) except -1
