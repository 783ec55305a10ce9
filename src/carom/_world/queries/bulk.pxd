cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._geometry.penetration cimport pushout
from ..._native cimport buffers, memory, num, runtime, vec
from ..._geometry.bodies cimport structs
from ..storage cimport rows
from ..._native.runtime cimport Block, Task
from ..._native.keys cimport Keys
from ..._values cimport convert
from ..storage cimport changes
from . cimport single
from . cimport context as contexts
from .context cimport QueryContext
from ..step.stepper cimport Stepper
from ..storage.store cimport Store

ctypedef Py_ssize_t Int

cdef Int RAYS_A_THREAD, RAYS_A_RUN

cpdef pair_ids(Stepper stepper, uint64_t first, uint64_t second, make)
cdef sized(values, Int count)
cdef int write_ids(Store store, uint64_t* keys, Int count, out) except -1
@cython.locals(context=QueryContext)
cpdef tuple contacts(Stepper stepper, uint64_t first, uint64_t second)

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
cpdef tuple raycast_many(Stepper stepper, starts, ends, tuple filters)
