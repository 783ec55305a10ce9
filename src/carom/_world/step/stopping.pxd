cimport cython
from ..._native cimport Int, libm as math

cdef double AT_ONCE

@cython.locals(slot=Int, other=Int, others=list)
cdef list pressed(ContinuousCollision paths)
@cython.locals(slot=Int, other=Int, others=list, stop=double)
cdef Touching hide_beyond(ContinuousCollision paths, Touching awake, dict moved_into)
@cython.locals(other=Int, stop=double)
cdef double stop_of(ContinuousCollision paths, Int slot, list others) except -1
