cimport cython

from ..._native cimport boxes, vec
from . cimport structs
from ..._native.boxes cimport Box, Probe
from .structs cimport Body, Form
from ..._values cimport trig

cdef double SLOP, PADDING, TINY

@cython.locals(lean=double)
cdef void dress(Body* body, Form* form) noexcept nogil
cdef void put(Body* body, Form* form, double complex at) noexcept nogil
cdef void stand(Body* body, double complex at, double angle) noexcept nogil
cdef double slop_of(Body* body) noexcept nogil
cdef double padding_of(Body* body) noexcept nogil
cdef Box turned_box(double complex center, double complex half, double complex turn, double margin) noexcept nogil
cdef Box to_world(Body* body, Box box) noexcept nogil
cdef Box box_of(Body* body) noexcept nogil
cdef Probe sweeping(Box box, double complex motion) noexcept nogil
cdef Probe probe_in(Body* body, Box box, double complex motion) noexcept nogil
cdef Py_ssize_t next_leaf(Form* form, Py_ssize_t root, Py_ssize_t node, Probe probe) noexcept nogil
cdef bint stays_clear(
    Body* body, double complex motion, double spin, Body* other, double complex other_motion
) noexcept nogil
cdef bint circles_meet(Body* a, Body* b) noexcept nogil
cdef bint spans(double complex first, double complex last, double complex direction) noexcept nogil
cdef Box arc_box(double complex center, double radius, double complex first, double complex last) noexcept nogil
cdef Box piece_box(Form* form, Py_ssize_t index, double complex at, double complex turn) noexcept nogil
cdef Box bounds_of(Body* body) noexcept nogil
