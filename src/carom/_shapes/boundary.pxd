cimport cython
from .._geometry.bodies.structs cimport Body
from .._native cimport Int, Vec, libm as math
from .._native.boxes cimport Box

@cython.final
cdef class Curve:
    cdef Vec start, end, center
    cdef double radius

cdef Curve curve_of(Vec start, Vec end, Vec center, double radius)
cdef Box box_of(Curve curve) noexcept
cdef Vec nearest_on(Curve curve, Vec point) noexcept
cdef Vec normal_of(Curve curve) noexcept
cdef Vec middle_of(Curve curve) noexcept
cdef list meetings(Curve a, Curve b)

@cython.final
cdef class Outline:
    cdef Block room, held
    cdef Scratch scratch
    cdef Body* body
    cdef double slop

    cdef bint holds(self, Vec point) except -1
    cdef bint reaches(self, Vec point, double slop) except -1
    cdef bint is_clear(self, Box box) noexcept
    @cython.locals(k=Int)
    cdef list curves(self, Box box, Vec motion)
    cdef int add_curves(self, Int index, Int following, bint thin, list found) except -1
    cdef list near(self, Curve curve)
    cdef bint bare_side(self, Curve stretch, double slop, Outline other) except -1

cdef Outline outline_of(Solid given, Scratch scratch)
@cython.locals(other=Curve, point=Vec, cut=Vec, start=Vec)
cdef list stretches(Curve curve, list others, double slop)
cpdef bint contains(Solid first, Solid second) except -1
cdef bint covers(Outline outer, Outline inner) except -1
@cython.locals(outline=Outline, stretch=Curve, inside=bint)
cpdef exit_point(Solid given, Vec start, Vec end)
@cython.locals(outline=Outline, gap=double, least=double, reach=double)
cpdef closest_edge_point(Solid given, Vec point)
cdef double gap_to(Curve curve, Vec point) noexcept
cpdef contains_points(Solid given, points)
@cython.locals(count=Int, side=Int, k=Int, cell=Int)
cdef int mark_inside(Outline outline, view, bytearray flags) except -1
