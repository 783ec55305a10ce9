cimport cython
from ..._native cimport Int, buffers, int64_t, memory, num, runtime, uint64_t, vec
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block, Task
from ..._values cimport convert
from ..storage cimport changes, rows
from ..storage.store cimport Store
from . cimport single
from .context cimport QueryContext

cdef Int RAYS_A_THREAD, RAYS_A_RUN

cdef class RayTask(Task):
    cdef QueryContext context
    cdef tuple views
    cdef double *starts
    cdef double *ends
    cdef double *fractions
    cdef double *normals
    cdef int64_t *ignored
    cdef int64_t *ids
    cdef uint64_t *order
    cdef Int count, number, share
    cdef bint ignoring

    cdef int run(self, Py_ssize_t part) except -1 nogil
    cdef void fetch(self, Int k) noexcept nogil
    cdef int cast(self, QueryContext context, Int k) except -1 nogil

cdef int slots_to_ids(Store store, int64_t* slots, Int count) except -1
cdef Keys order_rays(double* starts, Int count, double side)
@cython.locals(task=RayTask)
cpdef tuple raycast_many(QueryContext context, starts, ends, filters, Int threads)
