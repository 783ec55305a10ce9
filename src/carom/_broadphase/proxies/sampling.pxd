from libc.stdint cimport uint32_t

from ..._native cimport boxes, libm as math, memory, vec
from ..indexes cimport cells
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block

ctypedef Py_ssize_t Int

cdef Int SAMPLE, NEIGHBOURS

cdef Int pick(uint32_t* proxy_keys, Int count, Int k, Int sample) noexcept nogil
cdef double median(double* values, Int count) noexcept nogil
cdef double typical_size(Box* box, uint32_t* proxy_keys, Int count, Block room) except -1 nogil
cdef double typical_spacing(Box* box, uint32_t* proxy_keys, Int count, Block room) except -1 nogil
cdef double typical_width(Box* box, uint32_t* proxy_keys, Int count, Block room) except -1 nogil
