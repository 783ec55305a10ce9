cimport cython
from ..._geometry.outputs cimport CastOutput
from ..._native cimport Int, Vec

cdef double read_within(within) except -1
@cython.locals(met=bint, count=Int)
cdef int find_overlapping(QueryContext context, bint touching) except -1 nogil
cdef list overlapping(QueryContext context, bint touching)
cpdef query(QueryContext context, shape, mask, ignore, sensors, touching)
cpdef query_point(QueryContext context, point, mask, ignore, sensors, touching)
@cython.locals(asker=Solid, search=NearestSearch)
cpdef nearest(QueryContext context, target, k, within, mask, ignore, sensors)
@cython.locals(handle=Handle)
cdef hit_on(QueryContext context, CastOutput* output, Vec motion)
@cython.locals(struck=Handle)
cpdef raycast(QueryContext context, start, end, mask, ignore, sensors, bint every)
@cython.locals(handle=Handle)
cdef list later_hits(QueryContext context, Vec motion)
cpdef sweep(QueryContext context, shape, motion, turn, mask, ignore, sensors)
