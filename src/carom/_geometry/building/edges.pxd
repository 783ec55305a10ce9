# header only
from ..._native cimport memory
from ..._native.runtime cimport Block

cdef struct Edge:
    double complex low, high, normal
    bint opens, doubled
    Py_ssize_t partner
    double since
    int height

cdef inline Edge* edge(Block block, Py_ssize_t index) except NULL nogil:
    return <Edge*>memory.room(block, index + 1, sizeof(Edge)) + index
