cimport cython
from libc.stdint cimport uint32_t

from .._native cimport rows, vec
from .._values cimport convert, trig
from .._shapes.solid cimport Solid
from .._world.handle cimport Handle
from ._figures cimport Figure

ctypedef double complex Vec

cdef class Mark:
    cdef readonly Figure figure
    cdef readonly Vec at, turn
    cdef readonly uint32_t fill, stroke
    cdef readonly double width
    cdef readonly int space

cdef class Label:
    cdef readonly str text
    cdef readonly Vec at
    cdef readonly uint32_t color
    cdef readonly double size, align
    cdef readonly int space

cdef class Frame:
    cdef readonly Vec origin, corner, low, high
    cdef readonly double scale, pixel

    cpdef Vec forward(self, Vec at, int space) except *
    cpdef bint shows(self, Vec middle, double half_width, double half_height) except -1

@cython.locals(made=Mark)
cpdef Mark mark(Figure figure, Vec at, Vec turn, uint32_t fill, uint32_t stroke, double width, int space)
@cython.locals(collider=Handle)
cpdef Mark mark_of(solid, Vec at, Vec turn, uint32_t fill, uint32_t stroke, double width)
@cython.locals(collider=Handle)
cpdef list marks_of(things, Vec at, double angle, uint32_t fill, uint32_t stroke, double width)
@cython.locals(flat=bint, count=Py_ssize_t, row=Py_ssize_t, angle=double)
cpdef list stamps(shape, list positions, list angles, uint32_t fill, uint32_t stroke, double width)
@cython.locals(old=Mark, dot=double, scale=double, width=double, half_width=double, half_height=double)
cpdef tuple project(list items, Frame frame)
cdef project_label(Label label, Frame frame, list shown)
@cython.locals(one=Mark)
cpdef pack(list shown, numbers, list texts)
