# header only
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_CheckBuffer, PyObject_GetBuffer

from ..._native cimport memory
from ..._native.libm cimport memcpy
from ..._native.runtime cimport Block

cdef inline Py_ssize_t copy(object values, Block block) except -2:
    cdef Py_buffer view
    if not PyObject_CheckBuffer(values):
        return -1
    try:
        PyObject_GetBuffer(values, &view, PyBUF_RECORDS_RO)
    except (BufferError, ValueError):
        return -1
    try:
        if view.ndim != 2 or view.format == NULL or view.format[0] != b"d" or view.format[1] != 0:
            return -1
        if view.shape[1] != 2 or (view.strides != NULL and (view.strides[0] != 16 or view.strides[1] != 8)):
            return -1
        if view.shape[0]:
            memcpy(memory.doubles(block, 2 * view.shape[0]), view.buf, 16 * view.shape[0])
        return view.shape[0]
    finally:
        PyBuffer_Release(&view)
