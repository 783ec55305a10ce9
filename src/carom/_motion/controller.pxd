cimport cython
from .._geometry.bodies cimport poses, structs
from .._geometry.bodies.structs cimport Body
from .._geometry.casts cimport box_shortcuts
from .._geometry.minkowski cimport piece_pairs
from .._geometry.outputs cimport CastOutput
from .._geometry.penetration cimport pushout
from .._geometry.scratch cimport Scratch
from .._native cimport Int, Vec, boxes, int64_t, memory, num, vec
from .._shapes cimport solid
from .._values cimport trig
from .._world.queries.context cimport QueryContext
from .._world.storage cimport changes, rows
from .._world.storage.store cimport Store

cdef int WALL, FLOOR, CEILING

@cython.final
cdef class CharacterController:
    cdef QueryContext context
    cdef Scratch scratch
    cdef Body* body
    cdef CastOutput* hit
    cdef Store store
    cdef Vec up, foot, shove
    cdef double least_rise, snap, step_height, bounce, climbed
    cdef int64_t born, since
    cdef list hits, rules, legs
    cdef int kinds
    cdef Int floor
    cdef bint cornered

    cpdef configure(self, Vec up, double max_slope, double snap, double step_height, double bounce)
    cdef int begin(self, Int slot) except -1
    cdef double reach(self, Body* body, Vec direction) except? -1
    cdef Int group_of(self, Int slot) except -1
    cdef double slop(self) except -1
    cdef int go(self, Vec motion) except -1
    cdef bint travel(self, Vec motion) except -1
    cdef int glide(self, Vec motion) except -1
    @cython.locals(sound=bint, deep=bint)
    cdef bint settle(self) except -1
    cdef Vec way_out(self) except *
    cdef bint has_moved_since(self, Int slot) except -1
    cdef Vec surface_motion(self, Int slot, Vec point) except *
    cdef double bounce_off(self, Int slot) except -1
    cdef int kind_of(self, Vec normal) noexcept
    @cython.locals(gives=bint)
    cdef int record(self, Int slot, int kind, double length, Vec surface_motion) except -1

cdef Vec clipped(Vec motion, Vec normal, Vec up, int kind, double bounce) noexcept
