cimport cython
from ..._native cimport Int, memory, num, uint32_t
from ..._native.keys cimport Slots
from ..._native.runtime cimport Block
from ..proxies cimport proxy
from ..proxies.proxy_array cimport ProxyArray

@cython.final
cdef class FrameGrid:
    cdef ProxyArray proxies
    cdef Block keys, tallies, starts, codes, owners, marks, resting
    cdef Int count, active, buckets, stride, widest
    cdef double scale
    cdef int mark

    @cython.locals(count=Int)
    cdef uint32_t activate(self, Slots changed, Block marks, int mark) except? 1
    cdef uint32_t join_resting(self, uint32_t resting, Int moving) except? 1
