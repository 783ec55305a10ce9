cimport cython
from libc.stdint cimport uint32_t, uint64_t

from ..._geometry.casts cimport linear, quick_boxes, quick_rays
from ..._geometry.bodies cimport poses
from ..._geometry.minkowski.scene cimport Scene
from ..._native.keys cimport Keys
from ..._native cimport boxes, libm as math, memory, num, vec
from ..._geometry.bodies cimport structs
from ..storage cimport rows
from ..._geometry.minkowski cimport scratch
from ..._native.boxes cimport Box, Probe
from ..._native.runtime cimport Block
from ..storage cimport filter_groups
from ..storage.store cimport Store

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef Int GENTLE_STRETCHES

@cython.final
cdef class QueryContext:
    cdef Store store
    cdef Scene scene
    cdef Keys found, skipped
    cdef Block spare
    cdef uint64_t mask
    cdef uint32_t wanted
    cdef Int mover
    cdef bint sensors
    cdef double stride
    cdef Box cover

    cdef void begin(self, uint64_t mask, bint sensors) noexcept nogil
    cdef int skip(self, Int slot) except -1 nogil
    cdef void skip_only(self, Int count) noexcept nogil
    cdef bint admits(self, Int slot) except -1 nogil
    cdef int find(self, Probe probe) except -1 nogil
    cdef Vec open_side(self, Int slot) noexcept nogil
    cdef int stage(self, Int slot) except -1 nogil
    cdef int gather(self, Probe probe) except -1 nogil
    cdef int surround(self, double margin) except -1 nogil
    cdef bint first_hit(self, Vec motion, bint may_start_inside) except -1 nogil
    cdef bint is_allowed(self, Int slot) except -1 nogil
    cdef bint is_skipped(self, Int slot) except -1 nogil
    @cython.locals(allowed=bint)
    cdef int admit(self, Probe probe) except -1 nogil
    cdef int stage_found(self) except -1 nogil
    @cython.locals(found=int)
    cdef bint hits_within(self, Probe probe, Vec motion, bint may_start_inside) except -1 nogil
    cdef int quick_ray(self, Vec motion) except -1 nogil
    cdef void aim_ray(self, Vec start) noexcept nogil
    cdef Int struck_slot(self) noexcept nogil

@cython.locals(context=QueryContext)
cdef QueryContext open_for(Store store, uint64_t mask, bint sensors)
