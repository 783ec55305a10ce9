cimport cython
from ..._native cimport Int, Vec, int64_t, memory
from ..._native.runtime cimport Block
from . cimport contact_rows

@cython.final
cdef class MotionLog:
    cdef int64_t serial, clock, step_clock, move_clock, solid_clock, expiry, edits
    cdef double longest, longest_before
    cdef dict fast_solids, legs, states, characters
    cdef readonly dict moves
    cdef object assigned
    cdef bint shares_assigned
    cdef Block contacts
    cdef Int contact_count, held_count, prune_at

    @cython.locals(twin=MotionLog)
    cdef MotionLog copy(self)
    cdef int load(self, tuple clocks, dict fast_solids, dict legs) except -1
    cdef int load_movers(self, dict moves, dict states, dict characters, double longest) except -1
    cdef int forget(self, identity) except -1
    cdef int64_t tick(self) noexcept
    cdef double longest_move(self) noexcept nogil
    cdef int register(self, identity, character) except -1
    cdef int assign(self, character, settings) except -1
    cdef int note_legs(self, identity, list legs) except -1
    cdef int note_state(self, identity, state) except -1
    cdef int note_result(self, identity, result) except -1
    cdef int note_move(self) except -1
    cdef int add_contact(self, int64_t mover, int64_t solid, Int mover_slot, Int solid_slot, Vec position, int kind) except -1 nogil
    @cython.locals(outdated=bint, size=Int, kept=Int)
    cdef int prune(self) except -1
    @cython.locals(low=Int, high=Int)
    cdef bint holds(self, int64_t first, int64_t second) except -1
    cdef int note_step(self) except -1
