# header only
from ..._native cimport int64_t, memory
from ..._native.runtime cimport Block

cdef enum:
    PRESSED = 0
    GLANCED = 1
    HELD = 2

cdef struct ContactRow:
    int64_t mover, solid, clock
    double complex position
    int mover_slot, solid_slot, kind

cdef inline ContactRow* contacts(Block block, Py_ssize_t count) except NULL nogil:
    return <ContactRow*>memory.room(block, count, sizeof(ContactRow))

cdef inline ContactRow* contact(Block block, Py_ssize_t index) except NULL nogil:
    return contacts(block, index + 1) + index

cdef inline void copy(ContactRow* target, ContactRow* source) noexcept nogil:
    target[0] = source[0]
