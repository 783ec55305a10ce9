cimport cython
from .._native cimport Vec
from .._native.boxes cimport Box

@cython.final
cdef class Edit:
    cdef object shape, collider_of
    cdef list rings
    cdef Box bounds
    cdef bint filling
    cdef readonly list changes

    @cython.locals(many=bint)
    cdef _visit(self, Box cell, node, list rings)
    cdef _edit_chunk(self, Box box, list rings)

cdef divided(Box cell, list found, dict pieces)
@cython.locals(ring=list, place=Vec)
cdef bint is_crowded(Box cell, list rings) except -1
cdef list clipped(list rings, Box cell)
@cython.locals(ring=list, kept=list, shared=int, before=int, sides=int)
cdef list trimmed(list rings, Box cell)
cdef int sides_beyond(Vec point, Box cell) noexcept
cdef Box half_of(Box cell, bint upper) noexcept
cdef bint overlap_deeply(Box a, Box b) noexcept
cdef tuple sides_of(Box box)
