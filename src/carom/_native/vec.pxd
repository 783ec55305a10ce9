# header only
from .libm cimport fabs, sqrt

cdef inline double complex of(double x, double y) noexcept nogil:
    cdef double complex v
    v.real = x
    v.imag = y
    return v

cdef inline double complex scale(double complex v, double factor) noexcept nogil:
    return of(v.real * factor, v.imag * factor)

cdef inline double complex along(double complex start, double complex step, double times) noexcept nogil:
    return of(start.real + step.real * times, start.imag + step.imag * times)

cdef inline double complex rotate(double complex v, double complex rotation) noexcept nogil:
    return of(v.real * rotation.real - v.imag * rotation.imag, v.real * rotation.imag + v.imag * rotation.real)

cdef inline double complex unrotate(double complex v, double complex rotation) noexcept nogil:
    return of(v.real * rotation.real + v.imag * rotation.imag, v.imag * rotation.real - v.real * rotation.imag)

cdef inline double complex left(double complex v) noexcept nogil:
    return of(-v.imag, v.real)

cdef inline double dot(double complex a, double complex b) noexcept nogil:
    return a.real * b.real + a.imag * b.imag

cdef inline double cross(double complex a, double complex b) noexcept nogil:
    return a.real * b.imag - a.imag * b.real

cdef inline double squared(double complex v) noexcept nogil:
    return v.real * v.real + v.imag * v.imag

cdef inline double length(double complex v) noexcept nogil:
    return sqrt(v.real * v.real + v.imag * v.imag)

cdef inline double largest(double complex v) noexcept nogil:
    return max(fabs(v.real), fabs(v.imag))

cdef inline bint is_zero(double complex v) noexcept nogil:
    return v.real == 0 and v.imag == 0

cdef inline double complex unit(double complex v) noexcept nogil:
    cdef double size = largest(v)
    if size == 0:
        return of(1, 0)
    if size < 1e-140:
        v = scale(v, 1e180)
    size = length(v)
    return of(v.real / size, v.imag / size)

cdef inline bint within(double complex a, double complex b, double reach) noexcept nogil:
    return squared(a - b) <= reach * reach
