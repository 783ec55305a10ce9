# header only
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

ctypedef double complex Vec
ctypedef Py_ssize_t Int
