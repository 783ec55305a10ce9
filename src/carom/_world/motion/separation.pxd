cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.overlap cimport overlap
from ..._geometry.penetration cimport pushout
from ..._native cimport Int, Vec, boxes, libm as math, memory, num, runtime, uint64_t, vec
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block
from ..._values cimport trig
from ..storage cimport rows
from ..storage.members cimport Members
from .crowd cimport Crowd
from .crowd_pairs cimport CrowdPairs

cdef double MOST_CONTACTS, MOMENTUM, CONTACT_GAP, FULL_SQUEEZE, MARGIN, GOLDEN_ANGLE

cdef class Separation(Crowd):
    cdef CrowdPairs pairs
    cdef Int passes
    cdef bint discs
    cdef Vec way_out
    cdef Block centers, listed_at, radii, pushes, steps, contacts, squeezes

    @cython.locals(count=Int, total=Int)
    cpdef separate(self, Int passes, uint64_t blocked_by)
    @cython.locals(drift=double)
    cdef int run(self, Int part) except -1 nogil
    cdef int yield_to_solids(self) except -1 nogil
    @cython.locals(kept=Int)
    cdef int list_pairs(self, double margin) except -1 nogil
    cdef bint sum_pushes(self) except -1 nogil
    cdef int find_way_out(self, Int a, Int b) except -1 nogil
    cdef double apply_pushes(self) except -1 nogil
    cdef bint slide_on_boxes(self, Int member, Int count, Vec step) except -1 nogil

cdef Vec nearest_in(Box box, Vec point) noexcept nogil
cdef Vec tie_break(Int a, Int b) noexcept nogil
