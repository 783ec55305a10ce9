cimport cython

cdef class Path:
    cdef readonly int role
    cdef readonly list nodes
    cdef readonly double disc_radius
    cdef list points
    cdef double points_scale

    @cython.locals(x=double, y=double, radius=double, start=double, sweep=double, steps=Py_ssize_t, step=Py_ssize_t)
    cpdef list flattened(self, double scale)

cdef class Figure:
    cdef readonly list paths
    cdef readonly bint has_holes
    cdef readonly double complex middle
    cdef readonly double half_width, half_height
    cdef object numbers

    @cython.locals(path=Path)
    cpdef as_numbers(self)

cpdef double complex arc_point(double x, double y, double radius, double angle) except *
cpdef Path polyline(int role, points)
cpdef Path box(int role, double min_x, double min_y, double max_x, double max_y)
