cimport cython
from ..._native cimport Int, boxes, int64_t, memory, num, uint32_t
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block

cdef Int BITS_A_BOX, CELLS_A_BOX

@cython.final
cdef class NearMap:
    cdef Block block
    cdef uint32_t* bits
    cdef double usual, scale, budget
    cdef Int stride, mask

    @cython.locals(side=Int, word=Int)
    cdef int clear(self, double typical_size, Int count) except -1
    @cython.locals(row=int64_t, column=int64_t)
    cdef bint add(self, Box box) noexcept
    @cython.locals(large=bint)
    cdef bint may_touch(self, Box box) noexcept nogil
    cdef int64_t cell_of(self, double coordinate) noexcept nogil
