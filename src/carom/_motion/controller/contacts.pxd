cimport cython
from ..._broadphase.proxies cimport proxy
from ..._geometry.bodies cimport poses, structs
from ..._geometry.casts cimport linear
from ..._geometry.overlap cimport overlap
from ..._native cimport Int, boxes, memory, num, uint32_t, vec
from ..._world.storage cimport rows
from .. cimport motion_rows, tracking
from ..path cimport Path
from ..solids cimport Solids

cdef Int STEPS

@cython.locals(index=Int, at_once=bint, open_groups=uint32_t)
cdef int list_met(Solids solids, Path path) except -1 nogil
@cython.locals(sensor=bint, passing=bint)
cdef int list_crossed(Solids solids, Path path, Int corner, double angle, uint32_t groups) except -1 nogil
cdef bint lets_through(Solids solids, Int own, Int slot) except -1 nogil
cdef int list_pressed(Solids solids, Path path) except -1 nogil
