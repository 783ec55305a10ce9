cimport cython
from ..._native cimport Int, Vec

@cython.locals(graph=Arrangement, noder=Noder, sweeps=Int)
cpdef list overlay(list first, list second, Int rule, Int limit)
@cython.locals(path=Slots, index=Int)
cdef int part_rings(Arrangement graph, Slots found) except -1
@cython.locals(polygon=Int)
cdef list gather(Arrangement graph, Slots found, double slop)
cdef list ring_from(Arrangement graph, Int index, Int polygon, double slop)
@cython.locals(origin=Vec, before=Vec, point=Vec, area=double)
cdef bint is_sliver(list ring, double slop) except -1
