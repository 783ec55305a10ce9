cimport cython
from ..._geometry.bodies.structs cimport Body, Obstacle, Scene
from ..._geometry.outputs cimport CastOutput
from ..._native cimport Int, Vec, int64_t, uint32_t, uint64_t
from ..._native.boxes cimport Box, Probe

cdef Int GENTLE_STRETCHES

cdef class QueryContext:
    cdef Store store
    cdef readonly Scratch scratch
    cdef Body* body
    cdef Obstacle* staged
    cdef Keys found, skipped, left_out
    cdef Block spare, obstacles, rays
    cdef uint64_t mask
    cdef uint32_t wanted
    cdef Int mover, asker, obstacle_count
    cdef bint sensors, ray
    cdef double stride
    cdef Box cover

    cdef int open(self, uint64_t mask, bint sensors) except -1
    cdef void begin(self, uint64_t mask, bint sensors) noexcept nogil
    cdef void aim_ray(self, Vec start) noexcept nogil
    cdef int aim_mover(self, Int slot) except -1 nogil
    cdef int ask_as(self, Int slot) except -1 nogil
    @cython.locals(family=Int)
    @cython.final
    cdef Int root_of(self, Int slot) except -1 nogil
    cdef int leave_out_only(self, int64_t identity) except -1 nogil
    @cython.locals(low=Int, high=Int, middle=Int)
    @cython.final
    cdef bint is_left_out(self, Int slot) except -1 nogil
    @cython.final
    cdef int skip(self, Int slot) except -1 nogil
    cdef void skip_only(self, Int count) noexcept nogil
    @cython.final
    cdef bint admits(self, Int slot) except -1 nogil
    @cython.final
    cdef bint is_allowed(self, Int slot) except -1 nogil
    @cython.locals(k=Int)
    @cython.final
    cdef bint is_skipped(self, Int slot) except -1 nogil
    @cython.final
    cdef int find(self, Probe probe) except -1 nogil
    @cython.final
    cdef Int found_at(self, Int index) except -1 nogil
    @cython.locals(allowed=bint, skipping=Int)
    @cython.final
    cdef int admit(self, Probe probe) except -1 nogil
    @cython.final
    cdef Vec open_side(self, Int slot) noexcept nogil
    @cython.final
    cdef Scene scene(self) noexcept nogil
    @cython.final
    cdef int stage_found(self) except -1 nogil
    @cython.locals(inside=bint)
    @cython.final
    cdef bint covers(self, Probe probe) noexcept nogil
    @cython.final
    cdef int gather(self, Probe probe) except -1 nogil
    @cython.final
    cdef CastOutput* first_hit(self, Vec motion, bint may_start_inside) except NULL nogil
    cdef CastOutput* cast_within(self, Probe probe, Vec motion, bint may_start_inside) except NULL nogil
    @cython.final
    cdef CastOutput* ray_shortcut(self, Vec motion, CastOutput* output) except NULL nogil
    @cython.final
    cdef int ray_tag(self, Int slot) noexcept nogil
