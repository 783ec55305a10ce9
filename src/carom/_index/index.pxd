cimport cython
from libc.stdint cimport uint32_t, uint64_t

from .._native cimport boxes, cells, libm as math, memory, num
from .._native.boxes cimport Probe
from .._native.runtime cimport Block

ctypedef Py_ssize_t Int

@cython.final
cdef class Field:
    cdef Block boxes, shelves, partners
    cdef Int count

@cython.final
cdef class Slots:
    cdef Block block
    cdef Int count

    cdef int add(self, Int slot) except -1 nogil

@cython.final
cdef class Keys:
    cdef Block block, queue
    cdef Int count

    cdef int add(self, uint64_t key) except -1 nogil
    cdef int sort(self, Int slots, Block spare) except -1 nogil

@cython.locals(at=Int)
cdef bint insertion_sort(uint64_t* keys, Int count, Int budget) noexcept nogil
@cython.locals(size=Int, digit=Int, total=Int)
cdef void radix_pass(uint64_t* source, uint64_t* target, uint64_t* tally, Int count, int shift, int width) noexcept nogil

cdef class Index:
    cdef Field field

    cdef int update(self, Int slot) except -1 nogil
    cdef int tidy(self) except -1 nogil
    cdef int search(self, Probe probe, uint32_t wanted, Keys found) except -1 nogil
    cdef double stride(self, uint32_t wanted) noexcept nogil
    cdef double occupancy(self) noexcept nogil
    cdef list regions(self)
