cimport cython
from ..._native cimport Int, Vec, int32_t, int64_t

cdef Int ROWS_A_THREAD, ROWS_A_RUN, FEWEST_ORDERED, MOST_ANSWERS, FEWEST_RELEASING, FEWEST_FANNED
cdef double RAYS_A_STRIDE

@cython.final
cdef class Points:
    cdef Block block
    cdef double* numbers
    cdef Int count, step

    cdef Vec at(self, Int row) noexcept nogil
    cdef bint repeats(self) noexcept

cdef flat(values)

cdef class RowTask(Task):
    cdef QueryContext context
    cdef Points places
    cdef Keys order
    cdef Int count, number, share
    cdef int64_t *ignored
    cdef bint ignoring

    cdef int start(self, QueryContext context, Points places, Int count) except -1
    cdef int ignore(self, list by_all, by_row) except -1
    @cython.locals(row=Int, k=Int, stop=Int)
    cdef int run(self, Py_ssize_t part) except -1 nogil
    cdef Int answer_from(self, Int k, Int stop) except -1 nogil
    cdef void fetch(self, Int k) noexcept nogil
    cdef int answer(self, Int k) except -1 nogil

cdef class RayTask(RowTask):
    cdef Fan fan
    cdef Points ends
    cdef double *fractions
    cdef double *normals
    cdef int64_t *ids

    cdef int take(self, Points ends, ids, fractions, normals) except -1
    cdef void fetch(self, Int k) noexcept nogil
    @cython.locals(end=Int, row=Int)
    cdef Int answer_from(self, Int k, Int stop) except -1 nogil
    cdef int answer(self, Int k) except -1 nogil
    @cython.final
    cdef int write(self, Int k, Int slot, double fraction, Vec normal) noexcept nogil

cdef int cast_fan(QueryContext context, Fan fan) except -1 nogil

cdef class NearestTask(RowTask):
    cdef NearestSearch search
    cdef Int wanted
    cdef double within
    cdef int64_t *ids
    cdef double *distances

    cdef int take(self, Int wanted, double within, ids, distances) except -1
    cdef int answer(self, Int k) except -1 nogil

cdef class OverlapTask(RowTask):
    cdef Keys met
    cdef bint turning, touching
    cdef double *angles
    cdef int32_t *counts

    cdef int take(self, angles, bint touching, Block counts) except -1
    cdef int answer(self, Int k) except -1 nogil

@cython.locals(task=RowTask, order=Keys)
cdef list prepare(kind, QueryContext context, Points places, Int count, tuple ignored, Int threads)
cdef Keys order_rows(Points places, double side)
cdef int slots_to_ids(Store store, int64_t* slots, Int count) except -1
@cython.locals(task=RayTask, origins=Points, targets=Points)
cpdef raycast_many(QueryContext context, starts, ends, mask, ignore, sensors, Int threads)
@cython.locals(task=NearestTask, places=Points)
cpdef tuple nearest_many(QueryContext context, points, k, within, mask, ignore, sensors, Int threads)
@cython.locals(task=OverlapTask, places=Points)
cpdef query_many(QueryContext context, shape, positions, angles, mask, ignore, sensors, touching, Int threads)
@cython.locals(task=OverlapTask, total=Int)
cdef collect(np, Store store, list tasks, int32_t* counts, Int count)
