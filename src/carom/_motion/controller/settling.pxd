cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec

@cython.locals(sound=bint, flat=bint, exact=bint, may_hide=bint, touching=Int)
cdef bint settle(Solids solids, Vec up) except -1 nogil
@cython.locals(in_wedge=bint)
cdef int back_off(Solids solids, Vec normal, double depth, double sunk) except -1 nogil
cdef int shed_clearance(Solids solids, Vec axis) except -1 nogil
cdef bint has_clearance(Body* body, Vec position) noexcept nogil
cdef double off_round(double coordinate) noexcept nogil
