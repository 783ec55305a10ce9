cimport cython

ctypedef double complex Vec

@cython.locals(x=double, y=double, radius=double, start=double, sweep=double)
cpdef list clipped(Path path, Vec position, Vec rotation, Vec low, Vec high, bint closed)
cdef follow_arc(list points, Vec center, Vec radial, double sweep, Vec low, Vec high)
@cython.locals(a=Vec, b=Vec, near=double, far=double)
cdef list clamp_x_and_transpose(list points, double least, double most)
cdef add_crossing(list clamped, Vec a, Vec b, double x)
