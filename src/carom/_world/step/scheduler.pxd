cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, int64_t

cdef Int SAMPLE, SAMPLED_FROM

@cython.final
cdef class Scheduler:
    cdef Store store
    cdef PairSearch search
    cdef int64_t every, layout
    cdef double slow
    cdef Slots waiting, due
    cdef Keys keys

    cdef int configure(self, int64_t every, double slow) except -1
    cdef void forget(self) noexcept
    @cython.locals(known=bint)
    cdef Touching test(self, Touching asleep, Touching awake, int64_t steps)
    @cython.locals(a=Handle, b=Handle)
    cdef int recall(self, Touching before) except -1
    @cython.locals(moving=Int, gone=Int)
    cdef bint many_are_due(self) except -1
    @cython.locals(any_urgent=bint, count=Int, kept=Int, slot=Int)
    cdef Int choose_due(self, bint everyone) except -1
    cdef int finish_step(self) except -1

@cython.locals(left=double, swing=double)
cdef bint has_gone(Body* body, Vec position, double angle, double distance) noexcept
cdef bint is_urgent(Store store, Int slot) except -1
