cimport cython
from .._geometry.bodies cimport poses, structs
from .._geometry.bodies.structs cimport Body
from .._geometry.distance cimport gaps
from .._geometry.minkowski cimport piece_pairs
from .._native cimport Int, Vec, boxes, num, vec
from .._native.keys cimport Keys
from .._values cimport trig
from .._world.motion cimport depenetration, moving_solids
from .._world.motion.controller cimport CharacterController
from .._world.motion.state cimport MoveState
from .._world.storage cimport rows
from .._world.storage.store cimport Store

cdef Int floor_of(Store store, MoveState state) except -2
cdef int resume(CharacterController mover, MoveState state) except -1
cdef bint has_floor_moved(CharacterController mover, MoveState state, Int floor) except -1
@cython.locals(displaced=bint, floor=Int)
cdef int yield_to_solids(CharacterController mover, MoveState state) except -1
cdef int stay_if_free(CharacterController mover, Vec origin, Int legs) except -1
cdef bint can_ride(CharacterController mover, MoveState state, Int floor, bint displaced) except -1
cdef bint is_continuous(MoveState state, Body* body, Vec start) noexcept
@cython.locals(reshaped=bint, floor=Int)
cdef bint work_free(CharacterController mover, MoveState state, Vec start) except -1
