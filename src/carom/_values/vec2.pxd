cimport cython

from .._native cimport objects, vec
from . cimport convert, trig

cdef object make(double x, double y)
cdef double complex plain(vector) except *
cpdef of(double complex value)
