cimport cython
from ..._native cimport Int, Vec, int64_t, libm as math

cdef double TURN, FUZZ, NO_ANGLE

@cython.final
@cython.no_gc
cdef class Fan:
    cdef Block tangents, sightings, screens
    cdef Int tangent_count, sighting_count, screen_count
    cdef int64_t checked

@cython.final
@cython.no_gc
cdef class Corner:
    cdef Vec center
    cdef double radius, slack
    cdef Int uses, arc_count, labels
    cdef int64_t seen, searched
    cdef Block arcs
    cdef Fan left, right

    @cython.locals(found=list)
    cdef Int free_arcs(self, WallGrid grid) except -1
    cdef double start_of(self, Int arc) noexcept
    cdef double width_of(self, Int arc) noexcept
    cdef Int arc_at(self, double angle) noexcept
    cdef Vec point_at(self, double angle) noexcept

cdef double turn_of(double angle) noexcept
@cython.locals(angles=list, found=list, low=double, high=double, joined=bint, whole=bint, opens=bint, free=bint)
cdef list cut(Corner corner, WallGrid grid)
cdef int cross_circle(list angles, Vec between, double other, double radius, double slop) except -1
cdef int cross_line(list angles, Vec normal, double height, double radius, double slop) except -1
