# header only
from ..._native cimport memory
from ..._native.runtime cimport Block

cdef struct FrontFace:
    double complex start, end, to_start, to_end, normal
    double first, last, first_margin, last_margin, low, high, error, length
    int group
    bint thin

cdef inline FrontFace* faces(Block block, Py_ssize_t count) except NULL nogil:
    return <FrontFace*>memory.room(block, count, sizeof(FrontFace))

cdef inline FrontFace* face(Block block, Py_ssize_t index) except NULL nogil:
    return faces(block, index + 1) + index

cdef inline void copy_face(FrontFace* target, FrontFace* source) noexcept nogil:
    target[0] = source[0]
