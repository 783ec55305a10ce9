# header only
from libc.stdint cimport int16_t, int32_t, int64_t, uint32_t, uint64_t

ctypedef short bool16
ctypedef float float32
ctypedef double complex Vec
ctypedef Py_ssize_t Int
