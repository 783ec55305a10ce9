cimport cython
from .._native cimport Int, uint64_t, vec
from .motion_rows cimport ContactRow

@cython.final
cdef class MoveEvents:
    cdef Store store
    cdef Scratch scratch
    cdef Keys held, doubtful
    cdef dict order

    @cython.locals(met=bint, new=bint, sure=bint, j=Int)
    cdef Touching find(self, Touching before_asleep, Touching before, Touching asleep, Touching awake)
    cdef bint is_pressed(self, ContactRow* row) except -1
    @cython.locals(count=Int)
    cdef int tidy(self, Keys keys) except -1
    cdef bint touches(self, uint64_t key) except -1
    cdef int remember(self) except -1
