from ..._native cimport Int, libm as math, uint32_t
from ..._native.boxes cimport Box

cdef Int SAMPLE, NEIGHBOURS

cdef Int pick(uint32_t* keys, Int count, Int k, Int sample) noexcept nogil
cdef double median(double* values, Int count) noexcept nogil
cdef double typical_size(Box* box, uint32_t* keys, Int count, Block room) except -1 nogil
cdef double typical_spacing(Box* box, uint32_t* keys, Int count, Block room) except -1 nogil
cdef double typical_width(Box* box, uint32_t* keys, Int count, Block room) except -1 nogil
