cimport cython
from ..._native cimport Int

cdef Int AHEAD

cdef class NarrowPhase(Task):
    cdef Store store
    cdef Worker worker
    cdef Block candidates, room
    cdef Keys pairs
    cdef Int limit
    cdef long long box_pairs, circle_pairs
    cdef double ticks

    cdef void start(self, Int limit) noexcept
    cdef int run(self, Py_ssize_t part) except -1 nogil

@cython.locals(count=Int, keep=Int, needed=Int)
cdef Int keep_pairable(NarrowPhase narrow, Worker worker) except -1 nogil
@cython.locals(count=Int)
cdef Int drop_excluded(NarrowPhase narrow, Int total) except -1 nogil
@cython.locals(left=Int, box_pairs=Int, hit=Int, sure=double)
cdef Int test_circles(NarrowPhase narrow, Int count) except -1 nogil
@cython.locals(corners=int, m=int, n=int, met=int)
cdef int test_exactly(NarrowPhase narrow, Int count) except -1 nogil
