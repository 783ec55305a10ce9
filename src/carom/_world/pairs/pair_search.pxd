cimport cython
from ..._native cimport Int

cdef Int MANY_PAIRS

@cython.final
cdef class PairSearch:
    cdef Store store
    cdef list narrow_phases
    cdef Keys kept, found
    cdef Block spare
    cdef readonly Int threads
    cdef Int max_pairs, colliders, exact_pairs
    cdef long long box_pairs, circle_pairs
    cdef double seconds, narrow_seconds

    cpdef configure(self, Int threads, Int max_pairs)
    @cython.locals(began=double)
    cdef int refresh(self, Keys pairs, Slots changed, int mark, Int moving, Int others) except -1
    cdef Int many(self) noexcept
    @cython.locals(count=Int)
    cdef int keep_unmarked(self, Keys pairs, Int total, int mark) except -1
    @cython.locals(narrow=NarrowPhase, count=Int)
    cdef Int attempt(self, Slots changed, int mark, Int moving, Int limit) except -1
    @cython.locals(narrow=NarrowPhase, count=Int, ticks=double, piled=bint)
    cdef double gather(self, Int total, Int known) except? -1
    @cython.locals(narrow=NarrowPhase)
    cdef bint piled_past(self, Int limit) except -1
    cdef int check_limit(self, Int count) except -1
    cdef double start_call(self) except -1
    cdef int end_call(self, double began, Int exact_pairs) except -1
