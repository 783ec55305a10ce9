from ..._native cimport uint64_t
from ..._native.runtime cimport Block

cdef double pairs_near(Store store, uint64_t key) except -1
cdef double pairs_on(Store store, Scratch scratch, double complex point) except -1
