cimport cython
from libc.stdint cimport uint32_t

from ..._shapes.solid cimport Solid

ctypedef double complex Vec

@cython.final
cdef class Mark:
    cdef readonly Figure figure
    cdef readonly Vec position, rotation
    cdef readonly uint32_t fill, stroke
    cdef readonly double width
    cdef readonly int space

@cython.final
cdef class Marks:
    cdef list figures
    cdef Block changes, poses
    cdef readonly Py_ssize_t count
    cdef object shape
    cdef uint32_t fill, stroke
    cdef double width

    @cython.locals(run=Py_ssize_t)
    cdef int add(self, shape, Vec position, Vec rotation) except -1
    cdef int advance_to(self, Py_ssize_t index, Mark one) except -1

@cython.final
cdef class Label:
    cdef readonly str text
    cdef readonly Vec position
    cdef readonly uint32_t color
    cdef readonly double size, align
    cdef readonly int space
    cdef readonly Py_ssize_t line

@cython.locals(made=Mark)
cdef Mark blank()
cpdef Mark mark(Figure figure, Vec position, Vec rotation, uint32_t fill, uint32_t stroke, double width, int space)
cdef figure_for(shape)
cpdef Mark mark_of(Handle collider, uint32_t fill, uint32_t stroke)
@cython.locals(collider=Handle, made=Marks, index=Py_ssize_t)
cpdef Marks marks_of(things, Vec position, double angle, uint32_t fill, uint32_t stroke, double width)
@cython.locals(count=Py_ssize_t, row=Py_ssize_t, made=Marks)
cpdef Marks repeated(shape, positions, angles, uint32_t fill, uint32_t stroke, double width)
@cython.locals(many=Marks, one=Mark)
cpdef list expanded(list items)
@cython.locals(count=Py_ssize_t)
cpdef Py_ssize_t count_of(list items) except -1
