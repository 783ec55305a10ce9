cimport cython
from .._geometry.bodies.structs cimport Body, Geometry
from .._geometry.minkowski.items cimport PiecePair
from .._geometry.outputs cimport CastOutput
from .._native cimport Int, Vec, int64_t, libm as math, uint32_t, uint64_t
from .._native.boxes cimport Probe
from .._world.storage.store cimport Store

cdef double closing(Vec motion, Vec normal) noexcept nogil
cdef bint has_thin_piece(Body* body) noexcept nogil

cdef class Solids(QueryContext):
    cdef CastOutput* hit
    cdef int64_t since
    cdef Int frame
    cdef motion_rows.Membership crowd
    cdef uint32_t groups
    cdef bint only_frame, thin, any_thin_mover, any_one_way
    cdef Vec floor_normal
    cdef Keys dropped, asked, touched, moved, frames, faces
    cdef Block face_widths, face_points, spare_bodies, pending_at, pending_bodies
    cdef Slots pending
    cdef double drift

    cdef int aim(self, Int slot, Vec position, uint64_t blocked_by, int64_t since) except -1 nogil
    cdef void wear(self, Geometry* geometry) noexcept nogil
    cdef bint is_pending(self, Int slot) except -1 nogil
    cdef Body* body_of(self, Int slot) except NULL nogil
    cdef int place(self, Int slot, Vec position) except -1
    cdef int forget_pending(self) except -1
    cdef bint keeps_clear(self) noexcept nogil
    cdef void set_frame(self, Int frame, bint only) noexcept nogil
    cdef void refresh(self) noexcept nogil
    cdef bint moves_with(self, Int first, Int second) except -1 nogil
    cdef int collect(self, Probe probe) except -1 nogil
    cdef int collect_near(self, double margin) except -1 nogil
    cdef bint is_mover(self, Int slot) except -1 nogil
    cdef double slop(self) noexcept nogil
    cdef double near(self) noexcept nogil
    cdef double size(self) noexcept nogil
    cdef CastOutput* cast(self, Vec motion) except NULL nogil
    cdef CastOutput* cast_within(self, Probe probe, Vec motion, bint may_start_inside) except NULL nogil
    @cython.locals(at_once=bint)
    cdef int stop_short(self, Int first, Vec motion) except -1 nogil
    @cython.locals(other=bint)
    cdef double clearance(self, PiecePair* pair, Vec normal) except -1 nogil
    cdef bint is_thin_across(self, PiecePair* pair, bint mine, Vec normal) except -1 nogil
    cdef CastOutput* ray_from(self, Vec start, Vec motion) except NULL nogil
    @cython.locals(met=bint)
    cdef int list_within(self, double slops) except -1 nogil
    cdef int list_touched(self) except -1 nogil
    cdef int list_overlapped(self) except -1 nogil
    cdef int skip_overlapped(self) except -1 nogil
    cdef int drop(self) except -1 nogil
