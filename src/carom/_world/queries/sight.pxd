cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.overlap cimport overlap
from ..._geometry.visibility cimport visible
from ..._geometry.visibility.viewpoint cimport Viewpoint
from ..._native cimport memory, runtime, uint64_t, vec
from ..._shapes.solid cimport Solid
from ..._values cimport convert, vec2
from ..storage cimport rows
from ..storage.handle cimport Handle
from . cimport single
from .context cimport QueryContext

@cython.locals(asker=Solid)
cdef Solid read_region(region)
@cython.locals(view=Viewpoint)
cdef Viewpoint look(QueryContext context, Solid asker, list ignored, uint64_t blocked_by)
cpdef visibility_polygon(QueryContext context, region, blocked_by, ignore)
@cython.locals(met=bint)
cpdef list in_sight(QueryContext context, region, mask, blocked_by, ignore)
