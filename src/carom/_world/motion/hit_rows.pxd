# header only
from ..._native cimport memory
from ..._native.runtime cimport Block

cdef enum:
    WALL = 0
    FLOOR = 1
    CEILING = 2
    GAVE_WAY = 3

cdef struct HitRow:
    Py_ssize_t slot
    int kind
    bint gives
    double fraction, length, bounce
    double complex normal, point, surface_motion

cdef inline HitRow* row(Block block, Py_ssize_t index) except NULL nogil:
    return <HitRow*>memory.room(block, index + 1, sizeof(HitRow)) + index
