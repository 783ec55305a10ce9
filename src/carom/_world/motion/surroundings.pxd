cimport cython
from ..._geometry cimport outputs
from ..._geometry.bodies cimport poses, structs
from ..._geometry.bodies.structs cimport Body
from ..._geometry.casts cimport box_shortcuts, linear
from ..._geometry.minkowski cimport items, piece_pairs, seams
from ..._geometry.minkowski.items cimport PiecePair
from ..._geometry.outputs cimport CastOutput
from ..._geometry.penetration cimport pushout
from ..._native cimport Int, Vec, boxes, libm as math, memory, num, uint64_t, vec
from ..._native.boxes cimport Probe
from ..._native.keys cimport Keys
from ..._values cimport trig
from ..queries.context cimport QueryContext
from ..storage cimport rows
from ..storage.store cimport Store
from . cimport one_way
from .overlay cimport Overlay

cdef double CLEARANCE_SLOPS, TOUCH_SLOPS

cdef double closing(Vec motion, Vec normal) noexcept nogil
cdef bint has_thin_piece(Body* body) noexcept nogil

cdef class Surroundings(QueryContext):
    cdef Overlay overlay
    cdef Keys dropped, touched
    cdef Int leader, crowd_start, crowd_end
    cdef bint only_leader, thin, any_thin_mover, any_one_way, any_movable
    cdef Vec floor_normal

    cdef int aim(self, Int slot, uint64_t layers) except -1 nogil
    cdef int note_shape(self) except -1 nogil
    cdef bint is_mover(self, Int slot) except -1 nogil
    cdef bint keeps_clear(self) noexcept nogil
    cdef void follow(self, Int leader, bint only) noexcept nogil
    cdef void refresh(self) noexcept nogil
    cdef bint moves_with(self, Int leader, Int slot) except -1 nogil
    @cython.locals(count=Int)
    cdef int stage_found(self) except -1 nogil
    cdef double slop(self) noexcept nogil
    cdef CastOutput* cast(self, Vec motion) except NULL nogil
    cdef CastOutput* cast_within(self, Probe probe, Vec motion, bint may_start_inside) except NULL nogil
    cdef int stop_short(self, Int first, Vec motion, CastOutput* output) except -1 nogil
    @cython.locals(other=bint)
    cdef double clearance(self, PiecePair* pair, Vec normal) except -1 nogil
    cdef bint is_thin_across(self, PiecePair* pair, bint mine, Vec normal) except -1 nogil
    @cython.locals(sound=bint, flat=bint, exact=bint, may_hide=bint, touching=Int)
    cdef bint settle(self, Vec up) except -1 nogil
    @cython.locals(in_wedge=bint)
    cdef int back_off(self, Vec normal, double depth, double sunk) except -1 nogil
    @cython.locals(met=bint)
    cdef int list_touched(self, double depth) except -1 nogil
    cdef Int touched_at(self, Int index) except -1 nogil
    @cython.locals(found=bint)
    cdef bint is_touched(self, Int slot) except -1 nogil
    cdef int skip_overlapping(self) except -1 nogil
    cdef int drop(self) except -1 nogil
    cdef CastOutput* ray_from(self, Vec start, Vec motion) except NULL nogil
