cimport cython
from .._native cimport Int, int64_t

@cython.final
cdef class MotionLog:
    cdef int64_t serial, clock, solid_clock
    cdef readonly dict settings
    cdef dict moves, unreported, dropped, paths, former_shapes
    cdef object assigned
    cdef bint shares_assigned, any_restarted
    cdef Block contacts, sweep_clocks, sweep_lengths
    cdef Int contact_count, held_count, merge_at, sweep_count

    @cython.locals(twin=MotionLog, k=Int)
    cdef MotionLog copy(self)
    @cython.locals(table=dict)
    cdef int forget(self, identity) except -1
    cdef int assign(self, initial, settings) except -1
    cdef int add_corners(self, identity, list corners) except -1
    cdef list corners_of(self, identity)
    cdef int note_sweep(self, int64_t clock, double length) except -1
    cdef double longest_sweep(self, int64_t since) except -1 nogil
    cdef int add_contact(self, int64_t mover, int64_t other, Int mover_slot, Int other_slot, int kind) except -1
    @cython.locals(low=Int, high=Int)
    cdef bint holds(self, int64_t first, int64_t second) except -1
    cdef int note_step(self) except -1
