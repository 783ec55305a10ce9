cimport cython
from ..._native cimport Int, uint32_t, uint64_t
from ..storage.handle cimport Handle

cdef Int RINGS

@cython.locals(asker=Solid)
cdef Solid read_region(region)
@cython.locals(view=Viewpoint, nearest_first=Keys, ring=Int)
cdef Viewpoint look(QueryContext context, Solid asker, list ignored, uint64_t blocked_by)
cdef bint casts_shadow(QueryContext context, Int slot, uint64_t blocked_by) except -1
cdef uint32_t walls_of(QueryContext context, Int slot, uint64_t blocked_by) except? 0
cdef bint is_seen(QueryContext context, Viewpoint view, Int slot, uint64_t blocked_by) except -1
cpdef visibility_polygon(QueryContext context, region, blocked_by, ignore)
@cython.locals(room=Block)
cpdef list in_sight(QueryContext context, region, mask, blocked_by, ignore, sensors)
