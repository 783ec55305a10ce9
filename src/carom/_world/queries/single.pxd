cimport cython
from ..._geometry cimport outputs
from ..._geometry.bodies cimport poses, structs
from ..._geometry.casts cimport linear, paths, rotating
from ..._geometry.outputs cimport CastOutput
from ..._geometry.overlap cimport overlap
from ..._geometry.penetration cimport pushout
from ..._native cimport Int, Vec, memory, num, uint64_t, vec
from ..._shapes cimport solid
from ..._shapes.solid cimport Solid
from ..._values cimport convert
from ..storage cimport lifetime
from ..storage.handle cimport Handle
from ..storage.store cimport Store
from .context cimport QueryContext
from .nearest cimport NearestSearch

@cython.locals(handle=Handle)
cdef uint64_t read_mask(mask, asker) except? 0
cdef list read_ignore(Store store, ignore)
cdef double read_within(within) except -1
@cython.locals(handle=Handle)
cdef int ask_as(QueryContext context, asker) except -1
@cython.locals(handle=Handle)
cdef int leave_out(QueryContext context, collider) except -1
@cython.locals(met=bint, count=Int)
cdef int find_overlapping(QueryContext context, bint touching) except -1 nogil
cdef list overlapping(QueryContext context, bint touching)
cpdef list query(QueryContext context, shape, mask, touching)
cpdef list query_point(QueryContext context, point, mask)
@cython.locals(asker=Solid, search=NearestSearch)
cpdef list nearest(QueryContext context, target, k, mask, within)
@cython.locals(handle=Handle)
cdef hit_on(QueryContext context, CastOutput* output, Vec motion)
@cython.locals(struck=Handle)
cpdef raycast(QueryContext context, start, end, tuple filters, bint every)
@cython.locals(handle=Handle)
cdef list later_hits(QueryContext context, Vec motion)
cpdef sweep(QueryContext context, shape, motion, turn, tuple filters)
