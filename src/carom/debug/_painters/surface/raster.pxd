cimport cython

ctypedef double complex Vec

cdef class Raster:
    cdef object pygame, surface, circle, lines, polygon, layer
    cdef dict colors
    cdef Vec low, high

    @cython.locals(width=int, extent=double, far=double, huge=bint)
    cpdef paint(self, Mark mark)
    cdef outline(self, Path path, Mark mark, double scale)
    cdef clipped_outline(self, Path path, Mark mark, int width)
    @cython.locals(path=Path, index=Py_ssize_t, layered=bint)
    cdef fill(self, Mark mark, list outlines, double scale)
    @cython.locals(path=Path, index=Py_ssize_t, layered=bint, closed=bint)
    cdef stroke(self, Mark mark, list outlines, double scale, int width)
    cdef thick_lines(self, target, color, list points, int width, list touched)
    cdef disc(self, target, color, Path path, Mark mark, double radius, int width)
    cdef color(self, packed)
    cdef clear_layer(self)
    cdef blend(self, list touched)

cdef tuple pixel(Vec point)
@cython.locals(point=Vec)
cdef list pixels(list points, Vec position, Vec rotation)
