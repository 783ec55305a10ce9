cimport cython
from ..._native cimport int64_t

@cython.final
cdef class MotionLog:
    cdef int64_t clock, step_clock, move_clock, expiry
    cdef dict fast_solids, legs
    cdef readonly dict moves

    @cython.locals(twin=MotionLog)
    cdef MotionLog copy(self)
    cdef int load(self, tuple clocks, dict fast_solids, dict legs) except -1
    cdef int load_moves(self, dict moves) except -1
    cdef int forget(self, identity) except -1
    cdef int64_t tick(self) noexcept
    cdef int note_move(self, identity, result, list legs) except -1
    cdef int note_step(self) except -1
