cimport cython

ctypedef double complex Vec

cdef int PANEL

@cython.final
cdef class Projection:
    cdef readonly Vec origin, corner, low, high
    cdef readonly double scale, pixel, dot

    cdef Vec forward(self, Vec position, int space) noexcept
    cdef bint shows(self, Vec middle, double half_width, double half_height) noexcept

@cython.locals(mark=Mark, one=Mark, many=Marks, index=Py_ssize_t)
cpdef tuple project(list items, Projection projection)
@cython.locals(scale=double, half_width=double, half_height=double)
cdef bint project_mark(Mark old, Projection projection, Mark new) except -1
cdef Label project_label(Label label, Projection projection)
