cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._native cimport Int, Vec, boxes, libm as math, memory, num, uint32_t, vec
from ..._native.boxes cimport Box
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block
from ..storage cimport changes, rows
from ..storage.store cimport Store

cdef Int NONE, SEVERAL, LONGEST_LIST, ENTRIES_A_MEMBER

@cython.final
cdef class SolidGrid:
    cdef Store store
    cdef Keys found
    cdef Block boxes, heads, entries
    cdef Box area
    cdef double scale, margin
    cdef Int columns

    cdef void clear(self) noexcept nogil
    @cython.locals(used=Int, cell=Int, row=Int)
    cdef int fill(self, Box area, double margin, uint32_t wanted, Keys fast, Int members, Int start, Int end) except -1 nogil
    @cython.locals(fast=bint)
    cdef Box swept_box(self, Int slot) noexcept nogil
    cdef inline Int column_of(self, double x) noexcept nogil
    cdef inline Int row_of(self, double y) noexcept nogil
    @cython.locals(only=Int, entry=Int)
    cdef Int near(self, Vec point, double reach) except -3 nogil
