cimport cython
from libc.stdint cimport int32_t

from ..._geometry.bodies cimport poses
from ..._native cimport boxes, buffers, memory, simd, vec
from ..._geometry.bodies cimport structs
from . cimport rows
from ..._values cimport convert, trig
from .store cimport Store

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef Int CHUNK

cdef checked(view, name, Int width)
cdef int write_turned(Store store, int32_t* slots, double* places, double* angles, Vec* rotations, Int count) except -1
@cython.locals(known=int)
cdef int write(Store store, int32_t* slots, double* places, double* angles, Vec* rotations, Int start, Int end, bint turning) except -1
