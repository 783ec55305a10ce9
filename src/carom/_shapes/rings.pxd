cimport cython
from .._native cimport Int, Vec

cpdef list read_points(points, name)
cpdef tuple as_vectors(list ring)
cpdef tuple restored(points)
cpdef list tidied(list ring)
cpdef list spread(list spokes, Vec center, double radius)
cpdef list mapped(tuple points, Vec pivot, double x_factor, double y_factor, Vec rotation, Vec target)
cpdef double bend(Vec a, Vec b, Vec c) noexcept
@cython.locals(kept=list, first=Int)
cpdef list cleaned(list points)
@cython.locals(origin=Vec, k=Int)
cpdef double signed_area(list ring) except? -1
cpdef double area_error(list ring) except? -1
@cython.locals(a=Vec, b=Vec, k=Int)
cpdef tuple moment(list ring, Vec origin)
@cython.locals(a=Vec, b=Vec, c=Vec, k=Int, lows=Int)
cpdef bint is_convex(list ring) except -1
