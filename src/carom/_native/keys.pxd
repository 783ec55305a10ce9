cimport cython
from libc.stdint cimport uint64_t


ctypedef Py_ssize_t Int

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
    cdef Int at(self, Int index) except -1 nogil
    cdef bint holds(self, uint64_t key) except -1 nogil
    cdef int sort(self, Int slots, Block spare) except -1 nogil

@cython.locals(index=Int)
cdef bint insertion_sort(uint64_t* keys, Int count, Int budget) noexcept nogil
@cython.locals(size=Int, digit=Int, total=Int)
cdef void radix_pass(uint64_t* source, uint64_t* target, uint64_t* tally, Int count, int shift, int width) noexcept nogil
