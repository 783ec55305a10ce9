cdef extern from "<math.h>" nogil:
    const double inf "INFINITY"
    double sqrt(double)
    double fmod(double, double)
