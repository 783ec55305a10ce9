# header only
from ..._native cimport memory
from ..._native.runtime cimport Block

cdef struct Face:
    double complex normal, theirs, mine

cdef inline Face* ring(Block block, Py_ssize_t count) except NULL nogil:
    return <Face*>memory.room(block, count, sizeof(Face))
