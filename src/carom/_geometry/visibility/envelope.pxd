cimport cython
from ..._native cimport Int, Vec, libm as math
from .front_faces cimport FrontFace

cdef double WHOLE_TURN, SNAP, MARGIN_AT_EYE
cdef Int USUAL_COUNT

@cython.final
cdef class Envelope:
    cdef Block faces, bearings, owners
    cdef Int face_count, span_count, merged, group, tag
    cdef Vec eye, axis
    cdef double opening

    cdef double bearing_of(self, Vec direction) noexcept nogil
    cdef Vec direction_of(self, double bearing) noexcept nogil
    cdef FrontFace* draft(self, Vec start, Vec end, Vec normal) except NULL nogil
    cdef int commit(self, double slop) except -1 nogil
    cdef Vec point_at(self, FrontFace* face, double bearing) noexcept nogil
    cdef double depth_at(self, FrontFace* face, double bearing) noexcept nogil
    cdef double start_of(self, Int span) noexcept nogil
    cdef double end_of(self, Int span, Int stop) noexcept nogil
    cdef Int owner_of(self, Int span) noexcept nogil
    @cython.locals(low=Int, high=Int, middle=Int)
    cdef Int span_at(self, double bearing) noexcept nogil
    cdef int catch_up(self) except -1 nogil
    cdef bint hides(self, Vec center, double radius) except -1 nogil
    @cython.locals(span=Int)
    cdef bint covers(self, double low, double high, Vec center, double radius, double gap) except -1 nogil
    @cython.locals(cut=Int, index=Int)
    cdef int stack(self, Int first, Int stop) except -1 nogil
    @cython.locals(joined=bint)
    cdef bint continues(self, Int index) except -1 nogil
    cdef int extend(self, Int base, double bearing, Int owner) except -1 nogil
    @cython.locals(i=Int, j=Int)
    cdef int merge(self, Int base, Int middle, Int stop) except -1 nogil
    cdef int choose(self, Int base, Int mine, Int theirs, double low, double high) except -1 nogil

cdef double margin_of(Vec offset, double slop) noexcept nogil
cdef bint is_at_start(FrontFace* face, double bearing) noexcept nogil
cdef bint is_at_end(FrontFace* face, double bearing) noexcept nogil
cdef double part_to_zero(double start, double end) noexcept nogil
cdef Vec point_toward(FrontFace* face, Vec direction) noexcept nogil
