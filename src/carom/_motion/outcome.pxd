from .._geometry cimport outputs
from .._native cimport Int, Vec, boxes, memory, num, objects
from .._shapes cimport solid
from .._world.motion cimport hit_rows, state as states, surroundings
from .._world.motion.controller cimport CharacterController
from .._world.motion.state cimport MoveState
from .._world.storage cimport contact_rows, rows
from . cimport yielding

cdef tuple _PLAIN_RULES

cdef MoveState state_of(CharacterController mover, MoveState before, Vec start, bint free, bint keep_dropping)
cdef take_hits(MoveState state)
cdef int list_touched(CharacterController mover) except -1
cdef list contacts_of(CharacterController mover)
cdef bint is_glance(CharacterController mover, Int index) except -1
cdef list legs_of(CharacterController mover)
