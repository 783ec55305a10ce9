cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, boxes, int64_t, libm as math, vec
from ..._native.boxes cimport Box
from ..._values cimport convert, vec2
from ..storage.store cimport Store
from . cimport controller, depenetration

@cython.final
cdef class MoveState:
    cdef int64_t clock, floor
    cdef Int floor_slot
    cdef Box bounds
    cdef Vec position, core, push, floor_position, floor_normal, foot, floor_motion, up
    cdef double floor_angle
    cdef bint known, stuck, cornered
    cdef object dropped, hits, rules

@cython.locals(state=MoveState)
cdef MoveState fresh(Body* body, int64_t clock)
cdef MoveState of(Store store, identity)
@cython.locals(kind=int, bounce=double, gives=bint, step=double, speed=Vec, surface=Vec)
cpdef deflected(MoveState state, hits, velocity, dt)
cpdef floor_motion_of(MoveState state)
cpdef dict write(MoveState state)
@cython.locals(state=MoveState)
cpdef MoveState read(dict stored, int64_t floor, bint stuck)
cdef tuple write_whole(MoveState state)
cdef MoveState read_whole(stored)
cdef Vec checked(place) except *
