cimport cython
from ..._geometry.bodies cimport structs
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, memory
from ..._native.keys cimport Slots
from ..._native.runtime cimport Block
from ..storage.store cimport Store

@cython.final
cdef class Overlay:
    cdef Store store
    cdef Slots slots
    cdef Block bodies

    cdef Int find(self, Int slot) except -2 nogil
    cdef Body* body(self, Int slot) except NULL nogil
    cdef int place(self, Int slot, Vec position) except -1
    cdef list listed(self)
    cdef void clear(self) noexcept
