# header only
from ..._native cimport vec

cdef struct Path:
    double complex pivot, motion
    double spin

cdef inline Path of(double complex pivot, double complex motion, double spin) noexcept nogil:
    return Path(pivot, motion, spin)

cdef inline double complex velocity(Path path, double complex point, double time) noexcept nogil:
    return vec.along(path.motion, vec.left(point - vec.along(path.pivot, path.motion, time)), path.spin)
