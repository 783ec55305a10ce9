cimport cython

from ..._native cimport boxes, vec
from ..bodies cimport structs
from ..._native.boxes cimport Probe
from ..bodies.structs cimport Body
from ..._values cimport trig
from ..bodies cimport poses

ctypedef double complex Vec

@cython.final
cdef class Path:
    cdef Vec pivot, motion
    cdef double spin

    cdef void set(self, Vec pivot, Vec motion, double spin) noexcept nogil
    cdef void pose(self, Body* later, Body* body, double time) noexcept nogil
    cdef Vec carry(self, Vec point, double time, Vec rotation) noexcept nogil
    cdef Vec velocity(self, Vec point, double time) noexcept nogil
    cdef double swing(self, Body* body) noexcept nogil
    cdef double arm(self, Body* body) noexcept nogil
    cdef Probe probe(self, Body* body) noexcept nogil
    cdef bint turns(self, Body* body) noexcept nogil
