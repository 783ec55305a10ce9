cimport cython

from ..._native cimport boxes, libm as math, runtime, vec
from ..bodies cimport structs
from . cimport scratch
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Form
from ..._native.runtime cimport Block
from .scratch cimport Link
from ..bodies cimport poses
from ..casts.path cimport Path
from .minkowski cimport Ring

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef double SKIN_SLOPS, NEAR_SLOPS, MANY_LINKS

@cython.final
cdef class Scene:
    cdef Ring ring
    cdef Path mine, theirs
    cdef Block obstacles, links, points, regions, region_arcs, borders, exits, branches, own_bodies, dot_block
    cdef Int obstacle_count, link_count, region_count, exit_count, work, struck
    cdef Body *mover
    cdef Body *other
    cdef Body *spot
    cdef Body *mover_later
    cdef Body *other_later
    cdef Form* dot
    cdef bint inclusive, skinned, inside
    cdef double fraction, distance
    cdef Vec normal, point, other_point

    cdef void clear(self) noexcept nogil
    cdef int add(self, Body* body, Int tag, Vec one_way) except -1 nogil
    cdef int face_other(self) except -1 nogil
    cdef int tick(self) except -1 nogil
    cdef int link(self, Vec shift, Vec motion, double margin) except -1 nogil
    cdef bint link_up_to(self, double most, Vec shift, Vec motion, double margin) except -1 nogil
    cdef double link_budget(self) except -1 nogil
    cdef int add_link(self, Int obstacle, Int mine, Int theirs, Box a, Box b) except -1 nogil
    cdef bint is_near(self, Link* link, Vec move) noexcept nogil
    cdef double slop_with(self, Int obstacle) noexcept nogil
    cdef double load(self, Link* link, bint skinned) except -1 nogil
    cdef bint is_convex(self, Body* body) noexcept nogil

cdef Form* make_dot(Block block) except NULL
