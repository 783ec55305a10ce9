cimport cython
from ..._native cimport Vec, int64_t, uint64_t, vec
from ..._values cimport convert, trig, vec2
from ..storage.motion_log cimport MotionLog
from .controller cimport CharacterController

@cython.final
cdef class Character:
    cdef object __weakref__
    cdef tuple initial, settings
    cdef readonly int64_t born
    cdef int64_t serial, edits
    cdef object state
    cdef Vec up
    cdef double least_rise, snap, step_height, bounce, corner_correction
    cdef uint64_t blocked_by
    cdef bint pushable

    cdef bint made_last_move(self, MotionLog log) except -1
    cdef int take(self, tuple settings) except -1
    cpdef tuple current(self, MotionLog log)
    @cython.locals(platformer=bint)
    cdef int configure(self, CharacterController mover) except -1

cpdef tuple checked(settings)
