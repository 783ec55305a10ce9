# header only
# Cython's own declarations of the C library are long, and would be read again for every module.
cdef extern from "<math.h>" nogil:
    const double inf "INFINITY"
    double sqrt(double)
    double fabs(double)
    double copysign(double, double)
    double fmod(double, double)

cdef extern from "<string.h>" nogil:
    void* memcpy(void* target, const void* source, size_t size)
    void* memset(void* target, int value, size_t size)

cdef inline double complex complex_of(double x, double y) noexcept nogil:
    cdef double complex made
    made.real, made.imag = x, y
    return made
