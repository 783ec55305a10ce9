cimport cython
from libc.stdint cimport uint64_t

from ..._geometry.casts cimport linear, rotating
from ..._geometry.distance cimport gaps
from ..._geometry.overlap cimport overlap
from ..._geometry.bodies cimport poses
from ..._geometry.penetration cimport pushout
from ..._native cimport boxes, memory, num, vec
from ..._geometry.bodies cimport structs
from ..._shapes cimport solid
from ..._shapes.solid cimport Solid
from ..._values cimport convert
from ..storage cimport lifetime
from . cimport context as contexts
from ..storage.handle cimport Handle
from .context cimport QueryContext
from ..storage.store cimport Store

ctypedef double complex Vec

@cython.locals(handle=Handle)
cdef uint64_t read_mask(mask, asker) except? 0
cdef list read_ignore(Store store, ignore)
@cython.locals(handle=Handle)
cdef int leave_out(QueryContext context, collider) except -1
cdef list overlapping(QueryContext context, bint touching)
cpdef list query(Store store, shape, mask, touching)
cpdef list query_point(Store store, point, mask)
@cython.locals(asker=Solid)
cpdef list nearest(Store store, target, k, mask, within)
@cython.locals(worst=double, searched=double, radius=double)
cdef list widen(QueryContext context, Py_ssize_t count, double within)
@cython.locals(handle=Handle)
cdef hit_on(QueryContext context, double length)
cpdef raycast(Store store, start, end, tuple filters, bint every)
cdef list later_hits(QueryContext context, Vec motion)
cpdef sweep(Store store, shape, motion, turn, tuple filters)
