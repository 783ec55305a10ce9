cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.outputs cimport CastOutput
from ..._native cimport Int, Vec, boxes, int64_t, memory, num, uint64_t, vec
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block
from ..storage cimport changes, rows, tree
from ..storage.store cimport Store
from . cimport hit_rows
from .hit_rows cimport HitRow
from .overlay cimport Overlay
from .surroundings cimport Surroundings

cdef double GROUND_SLOPS

cdef class CharacterController(Surroundings):
    cdef CastOutput* hit
    cdef Vec up, foot, push, carried, blocker
    cdef double least_rise, snap, step_height, bounce, corner_correction, reach_down
    cdef int64_t since
    cdef Block hits, legs, spare_bodies
    cdef Keys leaders
    cdef Int hit_count, leg_count, floor
    cdef bint grounded, cornered

    cdef int start(self, Int slot, uint64_t blocked_by) except -1 nogil
    cdef bint make_way(self, Int slot, Vec motion, int cause) except -1 nogil
    cdef double size(self) noexcept nogil
    cdef double near(self) noexcept nogil
    cdef double feet(self) noexcept nogil
    cdef int go(self, Vec motion) except -1 nogil
    cdef bint travel(self, Vec motion) except -1 nogil
    cdef void go_back(self, Vec position, Int leg_count) noexcept nogil
    cdef bint has_moved(self, Int slot) except -1 nogil
    cdef double bounce_off(self, Int slot) except -1 nogil
    cdef int kind_of(self, Vec normal) noexcept nogil
    @cython.locals(ridden=bint)
    cdef HitRow* record(self, Int slot, int kind, Vec normal, Vec point) except NULL nogil

cdef Vec clipped(Vec motion, Vec normal, Vec up, int kind, double bounce) noexcept nogil
