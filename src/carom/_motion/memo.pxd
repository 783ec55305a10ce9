cimport cython
from .._native cimport Vec, int64_t, libm as math, objects, vec
from .._values cimport convert, vec2
from . cimport controller as controllers
from .controller cimport CharacterController

@cython.final
cdef class Memo:
    cdef Vec up, position, shove, floor_position, foot
    cdef double floor_angle
    cdef int64_t clock
    cdef list rules
    cdef bint cornered

@cython.locals(memo=Memo)
cdef Memo of(CharacterController controller, Vec floor_position, double floor_angle)
@cython.locals(kind=int, bounce=double, gives=bint, step=double, speed=Vec, surface=Vec)
cpdef deflected(Memo memo, hits, velocity, dt)
cpdef dict write(Memo memo)
@cython.locals(memo=Memo)
cpdef Memo read(rules, memory)
cdef Vec checked(place) except *
