cimport cython
from .._geometry.minkowski cimport piece_pairs
from .._native cimport Int, Vec, vec
from .._world.motion cimport ground, hit_rows, move_shortcuts, sliding, state as states, surroundings
from .._world.motion.character cimport Character
from .._world.motion.controller cimport CharacterController
from .._world.motion.overlay cimport Overlay
from .._world.motion.state cimport MoveState
from .._world.storage cimport rows
from .._world.storage.store cimport Store
from . cimport outcome, yielding

cdef Int LONGEST_CHAIN

cdef class ChainController

@cython.final
cdef class Plan:
    cdef Store store
    cdef Overlay overlay
    cdef list controllers
    cdef dict moved
    cdef set fixed

    @cython.locals(other=ChainController)
    cdef ChainController controller(self, Int depth)
    cdef void clear(self) noexcept
    cdef tuple save(self)
    cdef int go_back(self, tuple saved) except -1
    @cython.locals(character=Character)
    cdef Character character_of(self, Int slot)
    @cython.locals(state=MoveState)
    cdef MoveState state_of(self, Int slot, Character character)

cdef class ChainController(CharacterController):
    cdef Plan plan
    cdef Int depth, carried_by
    cdef bint free
    cdef Vec began

    cdef int take(self, Int slot, Character character, MoveState state) except -1
    cdef MoveState act(self, Int slot, Character character, MoveState before, Vec motion, int cause, bint dropping)
    @cython.locals(above=Character)
    cdef MoveState act_with_riders(
        self, Character character, MoveState before, Vec motion, int cause, bint dropping, list riders
    )
    cdef int put(self, list slots, list positions) except -1
    cdef int leave_behind(self, Int rider) except -1
    @cython.locals(platformer=bint, rising=bint, plain=bint)
    cdef MoveState attempt(self, MoveState before, Vec motion, int cause, bint dropping, bint with_neighbours)
    cdef int move_generally(
        self, MoveState before, Int floor, Vec motion, int cause, bint dropping, bint rising
    ) except -1
    cdef Vec belt_of(self, Int floor) except *
    cdef int walk(self, Vec motion, Vec belt, bint rising) except -1
    cdef int keep(self, MoveState state) except -1
    cdef list find_riders(self)
    cdef bint carry(self, list riders) except -1
    @cython.locals(clear=bint)
    cdef bint is_clear_of(self, list slots) except -1
    cdef bint move_other(self, Int slot, Vec motion, int cause, bint carried) except -1
    cdef bint is_behind(self, Int slot, bint pushes) except -1
    cdef bint bring_up(self, Int slot, bint pushes) except -1
    cdef int bring_up_neighbours(self, double margin) except -1
    cdef bint make_way(self, Int slot, Vec motion, int cause) except -1 nogil
    cdef bint ask(self, Int slot, Vec motion, int cause) except -1 with gil
