cimport cython
from ..._native cimport Int, int64_t, uint32_t
from .near_map cimport NearMap

cdef Int THIN_FROM, MAP_FROM

@cython.final
cdef class FrameGrid:
    cdef ProxyArray proxies
    cdef Block keys, tallies, starts, codes, owners, marks, resting
    cdef Int count, active, buckets, stride, widest
    cdef double scale
    cdef int mark
    cdef bint thinned, mapped
    cdef Block maps, active_bits, resting_bits
    cdef (NearMap*) near_active, near_resting
    cdef uint32_t watched
    cdef int64_t searches, mappings

    @cython.locals(count=Int)
    cdef uint32_t activate(self, Slots changed, Block marks, int mark) except? 1
    cdef uint32_t join_resting(self, uint32_t resting, Int moving) except? 1
    @cython.locals(count=Int)
    cdef bint join_near(self, uint32_t joined, Int extra) except -1
    cdef int map_resting(self, uint32_t searched, uint32_t updated) except -1
    cdef int clear_map(self, NearMap* near, Block bits, Int count) except -1
