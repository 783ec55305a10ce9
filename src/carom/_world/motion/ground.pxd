cimport cython
from ..._geometry.bodies cimport poses
from ..._geometry.casts cimport linear
from ..._native cimport Int, Vec, libm as math, vec
from ..storage cimport rows
from . cimport hit_rows
from .controller cimport CharacterController

cdef int SAMPLES

cdef int find_top(CharacterController mover, Vec point, Vec normal, double limit) except -2 nogil
@cython.locals(on_floor=bint)
cdef bint is_on_step(CharacterController mover, Vec point, Vec normal) except -1 nogil
cdef double climb(CharacterController mover, Vec level, Vec point, Vec normal) except -1 nogil
cdef bint find_support(CharacterController mover, double depth, bint rising) except -1 nogil
cdef bint is_held(CharacterController mover, Vec point, Vec normal) except -1 nogil
cdef int find_ground(CharacterController mover, Vec motion, bint rising) except -1 nogil
@cython.locals(differs=bint, conveys=bint, near=double, best=double, off=double)
cdef int choose_floor(CharacterController mover, Int previous) except -1 nogil
