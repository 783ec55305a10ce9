# header only
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint8_t

cdef inline size_t address(object view) except? 0:
    cdef Py_buffer buffer
    PyObject_GetBuffer(view, &buffer, PyBUF_SIMPLE)
    cdef size_t start = <size_t>buffer.buf
    PyBuffer_Release(&buffer)
    return start

cdef inline double* doubles(object view) except? NULL:
    return <double*>address(view)

cdef inline int64_t* longs(object view) except? NULL:
    return <int64_t*>address(view)

cdef inline int32_t* ints(object view) except? NULL:
    return <int32_t*>address(view)

cdef inline uint8_t* octets(object view) except? NULL:
    return <uint8_t*>address(view)

cdef inline bint is_aligned(object view) except -1:
    return address(view) % 8 == 0
