cimport cython
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Piece

cdef double ARC_ERROR, MOST_STEPS
cdef Int FEWEST_MERGED

@cython.final
cdef class Viewpoint:
    cdef Scratch scratch
    cdef Envelope envelope
    cdef Box box
    cdef Vec eye, last_side, open_side, first_normal, last_normal
    cdef double radius, slop, largest_slop
    cdef bint buried, outside, touching

    cdef int aim(self, Body* region) except -1 nogil
    cdef int add_rim(self) except -1 nogil
    cdef int add_solid(self, Body* body, Vec open_side, Int group, Int tag) except -1 nogil
    cdef bint hides(self, Body* body) except -1 nogil
    cdef bint hides_circle(self, Vec center, double radius) except -1 nogil
    cdef double slop_with(self, Body* body) noexcept nogil
    cdef bint holds(self, Body* body, Vec point) except -1 nogil
    @cython.locals(count=Int)
    cdef int keep_open_faces(self, Int first) except -1 nogil
    @cython.locals(inside=bint)
    cdef bint add_faces(self, Body* body, Vec open_side) except -1 nogil
    cdef int add_segment(self, Vec start, Vec end) except -1 nogil
    cdef bint add_piece(self, Body* body, Piece* piece) except -1 nogil
    cdef bint is_above(self, double height, Vec normal) noexcept nogil
    cdef int add_wedge(self) except -1 nogil
    cdef int add_round_corner(self, Vec center, double radius, Vec first, Vec last) except -1 nogil
    cdef int add_arc(self, Vec center, double radius, Vec first, Vec last, bint is_rim) except -1 nogil
    @cython.locals(done=bint, way=Vec, goal=Vec)
    cdef int add_chords(self, Vec center, double radius, Vec first, Vec last, double longest, bint is_rim) except -1 nogil

cdef Vec place_of(Body* body, Int arc) noexcept nogil
cdef Vec halfway(Vec first, Vec last) noexcept nogil
