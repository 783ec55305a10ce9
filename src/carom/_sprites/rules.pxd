cimport cython

cdef class Rule:
    cdef object collided
    cdef double ratio
    cdef double complex low, high

    cdef bint collide(self, a, b) except -1
    cdef measure(self, sprite, bint first)
    @cython.locals(x=double, y=double, width=double, height=double)
    cdef measure_rect(self, rect)
    cdef set_box(self, double x, double y, double width, double height)
    cdef bounding_rect(self, sprite, bint first)

cdef class AreaRule(Rule):
    cdef Reader first, second

    cdef bint collide(self, a, b) except -1
    @cython.locals(solid=Solid)
    cdef measure(self, sprite, bint first)

cdef class MaskRule(Rule):
    cdef measure(self, sprite, bint first)

cdef class CircleRule(Rule):
    @cython.locals(radius=double)
    cdef measure(self, sprite, bint first)

cdef bint is_plain(rect) except -1
@cython.locals(names=CollideBy)
cdef Rule rule_for(collided)
