cdef object _kind

cdef object make(double x, double y)
cdef double complex plain(vector) except *
cdef double length_of(double complex value) except? -1
cpdef of(double complex value)
cdef object add(vector, other)
cdef object subtract(vector, other)
cdef object subtract_from(vector, other)
cdef object multiply(vector, factor)
cdef object plus(left, right)
cdef object minus(left, right)
cdef object times(left, right)
