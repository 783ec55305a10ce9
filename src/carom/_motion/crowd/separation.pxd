cimport cython
from ..._native cimport int32_t, uint64_t
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box

cdef double MOST_CONTACTS, MOMENTUM, CONTACT_GAP, FULL_SQUEEZE, MARGIN, JAMMED, FIRST_SLIP, GOLDEN_ANGLE, LEEWAY
cdef Int UNKNOWN, NOTHING

cdef class Separation(Crowd):
    cdef CrowdPairs pairs
    cdef Int passes
    cdef bint discs, any_walled
    cdef Vec way_out
    cdef Block centers, listed_at, radii, pushes, steps, loads, squeezes, walled, leeways, beside

    @cython.locals(count=Int, total=Int)
    cpdef separate(self, Members members, Int passes, Settings settings)
    @cython.locals(count=Int, slot=Int)
    cpdef separate_layer(self, uint64_t layer, Int passes, Settings settings)
    cdef int part(self, Int count, Int passes, Settings settings, int32_t* every, Int total, uint64_t layer) except -1
    cdef int write(self) except -1
    @cython.locals(drift=double, left=Int)
    cdef int run(self, Int part) except -1 nogil
    cdef int yield_to_solids(self) except -1 nogil
    cdef int list_pairs(self, double margin) except -1 nogil
    cdef bint sum_pushes(self) except -1 nogil
    cdef int find_way_out(self, Int a, Int b) except -1 nogil
    cdef double apply_pushes(self) except -1 nogil
    cdef int go_on(self, Int member, Vec step) except -1 nogil
    cdef double loosen_jams(self) except -1 nogil
    @cython.locals(piece=Int, count=Int, known=bint)
    cdef bint take_step(self, Int member, Vec step) except -1 nogil
    cdef bint slide_on_boxes(self, Int member, Vec step) except -1 nogil
    @cython.locals(between=bint)
    cdef bint is_wedged(self, Vec center, Vec step, double reach) except -1 nogil

cdef bint is_before(Vec a, Vec b) noexcept nogil
cdef Vec tie_break(Int a, Int b) noexcept nogil
