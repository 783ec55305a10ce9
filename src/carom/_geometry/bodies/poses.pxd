cimport cython
from ..._native.boxes cimport Box, Probe
from .structs cimport Body, Geometry, Obstacle

cdef double SLOP, PADDING, TINY
cdef Block POINT_BLOCK
cdef Geometry* POINT

cdef void set_geometry(Body* body, Geometry* geometry) noexcept nogil
@cython.locals(lean=double)
cdef bint is_box(Geometry* geometry, Py_ssize_t index) noexcept nogil
cdef void place(Body* body, Geometry* geometry, double complex position) noexcept nogil
cdef void place_point(Body* body, double complex position) noexcept nogil
cdef bint is_bare_point(Body* body) noexcept nogil
cdef bint is_convex(Body* body) noexcept nogil
cdef void set_obstacle(Obstacle* obstacles, Py_ssize_t index, Body* body, Py_ssize_t tag, double complex one_way) noexcept nogil
cdef void set_pose(Body* body, double complex position, double angle) noexcept nogil
cdef double complex center_of(Body* body) noexcept nogil
cdef double slop_of(Body* body) noexcept nogil
cdef double padding_of(Body* body) noexcept nogil
cdef Box turned_box(double complex center, double complex half, double complex rotation, double margin) noexcept nogil
cdef Box to_world(Body* body, Box box) noexcept nogil
cdef Box box_of(Body* body) noexcept nogil
cdef Probe sweeping(Box box, double complex motion) noexcept nogil
cdef Probe probe_in(Body* body, Box box, double complex motion) noexcept nogil
cdef Py_ssize_t next_leaf(Geometry* geometry, Py_ssize_t root, Py_ssize_t node, Probe probe) noexcept nogil
cdef bint stays_clear(
    Body* body, double complex motion, double spin, Body* other, double complex other_motion
) noexcept nogil
cdef bint circles_meet(Body* a, Body* b) noexcept nogil
cdef bint spans(double complex first, double complex last, double complex direction) noexcept nogil
cdef Box arc_box(double complex center, double radius, double complex first, double complex last) noexcept nogil
cdef Box piece_box(Geometry* geometry, Py_ssize_t index, double complex position, double complex rotation) noexcept nogil
cdef Box bounds_of(Body* body) noexcept nogil
cdef Geometry* make_point(Block block) except NULL
