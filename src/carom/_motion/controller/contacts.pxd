cimport cython
from ..._native cimport Int, uint32_t

cdef Int STEPS

@cython.locals(index=Int, at_once=bint, open_groups=uint32_t)
cdef int list_met(Solids solids, Path path) except -1 nogil
@cython.locals(sensor=bint, passing=bint)
cdef int list_crossed(Solids solids, Path path, Int corner, double angle, uint32_t groups) except -1 nogil
cdef bint lets_through(Solids solids, Int own, Int slot) except -1 nogil
cdef int list_pressed(Solids solids, Path path) except -1 nogil
