cimport cython
from ..._native cimport int64_t

@cython.final
cdef class Stepper:
    cdef Store store
    cdef PairCache cache
    cdef Scheduler scheduler
    cdef ContinuousCollision continuous
    cdef MoveEvents move_events
    cdef object unreported, missed
    cdef Touching asleep, awake
    cdef int64_t asleep_version, awake_version, steps

    cpdef set_schedule(self, int64_t every, double slow)
    @cython.locals(asleep=Touching, awake=Touching, before=Touching, before_asleep=Touching, scheduled=bint)
    cpdef step(self)
    cpdef reported(self)
    cdef int take_back(self) except -1
    cpdef tuple capture(self)
    cpdef int restore(self, tuple saved) except -1
