# header only
from libc.stdint cimport int64_t, uint64_t

from ..._native cimport memory
from ..._native.runtime cimport Block

cdef struct Touch:
    int64_t first, second
    uint64_t first_layer, second_layer
    bint passing

cdef inline Touch* touches(Block block, Py_ssize_t count) except NULL nogil:
    return <Touch*>memory.room(block, count, sizeof(Touch))

cdef inline Touch* touch(Block block, Py_ssize_t index) except NULL nogil:
    return touches(block, index + 1) + index

cdef inline Touch* touch_of(Touch* rows, Py_ssize_t index) noexcept nogil:
    return rows + index
