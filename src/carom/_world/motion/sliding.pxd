cimport cython
from ..._geometry.bodies cimport poses
from ..._geometry.casts cimport linear
from ..._native cimport Int, Vec, libm as math, num, vec
from . cimport controller, ground, hit_rows
from .controller cimport CharacterController
from .hit_rows cimport HitRow

cdef int MOST_HITS, OWN, RIDE, PUSH, SHOVE, RELATIVE

@cython.locals(blocked=bint, may_nudge=bint, asked=Int)
cdef bint slide(CharacterController mover, Vec motion, int cause, bint rising) except -1 nogil
cdef int shed_clearance(CharacterController mover, Vec axis) except -1 nogil
cdef void note(HitRow* row, double left, double travelled) noexcept nogil
cdef Vec shove(CharacterController mover, Vec heading, Vec level, Vec normal, int cause) noexcept nogil
@cython.locals(turned=bint, into=bint)
cdef int follow_curve(CharacterController mover, Vec pressed, Vec motion) except -1 nogil
cdef bint cut_corner(CharacterController mover, Vec heading, Vec normal, Vec point) except -1 nogil
@cython.locals(deep=bint, side=int)
cdef double shortest_shift(CharacterController mover, Vec ahead, double depth) except? -1 nogil
cdef bint has_crossed(CharacterController mover, Vec ahead, double depth) except -1 nogil
