cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.overlap cimport overlap
from ..._geometry.visibility cimport visible
from ..._geometry.visibility.viewpoint cimport Viewpoint
from ..._native cimport Int, memory, num, runtime, uint32_t, uint64_t, vec
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block
from ..._shapes.solid cimport Solid
from ..._values cimport convert, vec2
from ..storage cimport rows
from ..storage.handle cimport Handle
from . cimport filters
from .context cimport QueryContext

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
