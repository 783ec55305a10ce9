cimport cython
from ..._native cimport Int, libm as math

cdef double STALL
cdef Int MOST_DEAD_HITS, MOST_STALLS

cdef class Bouncing(CrowdMove):
    cdef Impacts impacts
    cdef Block unsorted
    cdef public double duration

    @cython.locals(events=Int)
    cdef int run(self, Int part) except -1 nogil
    cdef inline Int slot_at(self, Int index) noexcept nogil
    cdef int set_up(self, Int index) except -1 nogil
    cdef int refuse(self, Int index) except -1 with gil
    cdef int list_neighbours(self) except -1 nogil
    cdef int aim(self, Int index) except -1 nogil
    cdef int look_ahead(self, Int index) except -1 nogil
    cdef int advance(self, Int index, double time) except -1 nogil
    cdef int keep_met(self, Int index) except -1 nogil
    cdef int hit_solid(self, Int index) except -1 nogil
    cdef int take_hits(self, Int index) except -1 nogil
    cdef int hit_ball(self, Int first, Int second) except -1 nogil
    cdef int count_hit(self, Int index) except -1 nogil
    cdef int set_off(self, Int index) except -1 nogil
    cdef int hold(self, Int index, bint stuck) except -1 nogil
    cdef int finish(self, Int index) except -1 nogil
    @cython.locals(rows=Int)
    cdef int sort_hits(self) except -1 nogil

cdef int too_many_hits() except -1 with gil
