cimport cython
from ..._native cimport Int, int32_t
from .balls cimport Ball

cdef Int PAIRS_A_BALL

@cython.final
cdef class Impacts:
    cdef CrowdPairs pairs
    cdef Block block, centers, reaches, starts, neighbours, winners, dues
    cdef Ball* rows
    cdef Int count
    cdef double now, end, window

    cdef int begin(self, Int count, double end) except -1 nogil
    cdef inline Ball* at(self, Int index) noexcept nogil
    @cython.locals(crowded=bint, size=double, mean=double, top=double, far=double)
    cdef int list_pairs(self) except -1 nogil
    @cython.locals(k=Int)
    cdef int link(self) except -1 nogil
    cdef inline void predict_alone(self, Ball* ball) noexcept nogil
    cdef inline void consider(self, Ball* ball, Int index) noexcept nogil
    @cython.locals(k=Int, node=Int)
    cdef int predict(self, Int index) except -1 nogil
    @cython.locals(beaten=Int)
    cdef inline void play(self, int32_t* winners, double* dues, Int node) noexcept nogil
    @cython.locals(index=Int)
    cdef Int next(self) except -2 nogil
