cimport cython

from ..._geometry.overlap cimport overlap
from ..._geometry.bodies cimport poses
from ..._broadphase.frame_grid cimport passes
from ..._native.keys cimport Keys
from ..._broadphase.frame_grid.passes cimport Worker, FrameGrid
from ..._native cimport boxes, clock, memory, num, vec
from ..._broadphase.indexes cimport cells
from ..._geometry.bodies cimport structs
from ..storage cimport rows
from ..._native.runtime cimport Block
from ..storage cimport filter_groups
from ..storage.store cimport Store

ctypedef Py_ssize_t Int

cdef Int AHEAD

cdef class NarrowPhase(Worker):
    cdef Store store
    cdef Block bodies, traits, room
    cdef Keys pairs
    cdef Int limit
    cdef long long box_pairs, circle_pairs
    cdef double ticks

    cdef void start_frame(self, Int limit) noexcept
    cdef int drain(self) except -1 nogil

@cython.locals(count=Int, keep=Int, needed=Int)
cdef Int keep_pairable(NarrowPhase narrow, FrameGrid grid) except -1 nogil
@cython.locals(left=Int, box_pairs=Int, hit=Int, sure=double)
cdef Int test_circles(NarrowPhase narrow, Int count) except -1 nogil
cdef int test_exactly(NarrowPhase narrow, Int count) except -1 nogil
