# header only
from ..._native cimport memory
from ..._native.runtime cimport Block

cdef struct OrientedBox:
    double complex center, axis
    double along, across

cdef inline OrientedBox* boxes(Block block, Py_ssize_t count) except NULL nogil:
    return <OrientedBox*>memory.room(block, count, sizeof(OrientedBox))
