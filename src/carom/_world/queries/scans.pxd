cimport cython
from ..._native cimport Int, Vec, int32_t, int64_t

cdef class ScanTask(RowTask):
    cdef Fan fan
    cdef int32_t *slots
    cdef Vec *motions
    cdef Int width
    cdef double reach
    cdef bint own_masks
    cdef double *distances
    cdef int64_t *ids

    cdef int take(self, int32_t* slots, Vec* motions, Int width, double reach, bint own_masks) except -1
    cdef int write_to(self, ids, distances) except -1
    @cython.locals(tag=Int, j=Int)
    cdef Int answer_from(self, Int k, Int stop) except -1 nogil

cdef class SweepTask(RayTask):
    cdef Int answer_from(self, Int k, Int stop) except -1 nogil

@cython.locals(task=ScanTask)
cpdef scan(QueryContext context, Members members, chosen, angles, reach, mask, sensors, Int threads)
@cython.locals(task=SweepTask, origins=Points, moves=Points)
cpdef sweep_many(QueryContext context, shape, starts, motions, mask, ignore, sensors, Int threads)
