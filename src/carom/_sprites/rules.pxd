cimport cython

from .._native cimport num, vec
from . cimport hitboxes

cdef class Rule:
    cdef object collided
    cdef double ratio
    cdef double complex low, high

    cdef bint collide(self, a, b) except -1
    @cython.locals(x=double, y=double, width=double, height=double)
    cdef measure(self, sprite)
    cdef set_box(self, double x, double y, double width, double height)
    cdef bounding_rect(self, sprite)

cdef class MaskRule(Rule):
    cdef measure(self, sprite)

cdef class CircleRule(Rule):
    @cython.locals(radius=double)
    cdef measure(self, sprite)

cdef bint is_plain(rect) except -1
cdef Rule rule_for(collided)
