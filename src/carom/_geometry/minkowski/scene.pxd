cimport cython

from ..._native cimport boxes, libm as math, runtime, vec
from ..bodies cimport structs
from . cimport scratch
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Geometry
from ..._native.runtime cimport Block
from .scratch cimport PiecePair
from ..bodies cimport poses
from ..casts.path cimport Path
from .minkowski cimport MinkowskiDifference

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef double INFLATION_SLOPS, NEAR_SLOPS, MANY_PAIRS

@cython.final
cdef class Scene:
    cdef MinkowskiDifference difference
    cdef Path mine, theirs
    cdef Block obstacles, pairs, points, regions, region_arcs, borders, exits, branches, own_bodies, dot_block
    cdef Int obstacle_count, pair_count, region_count, exit_count, work, struck
    cdef Body *mover
    cdef Body *other
    cdef Body *point_body
    cdef Body *mover_later
    cdef Body *other_later
    cdef Geometry* dot
    cdef bint inclusive, inflated, inside
    cdef double fraction, distance
    cdef Vec normal, point, other_point

    cdef void clear(self) noexcept nogil
    cdef int add(self, Body* body, Int tag, Vec one_way) except -1 nogil
    cdef int against_other(self) except -1 nogil
    cdef int tick(self) except -1 nogil
    cdef int find_pairs(self, Vec shift, Vec motion, double margin) except -1 nogil
    cdef bint find_pairs_up_to(self, double most, Vec shift, Vec motion, double margin) except -1 nogil
    cdef double pair_budget(self) except -1 nogil
    cdef int add_pair(self, Int obstacle, Int mine, Int theirs, Box a, Box b) except -1 nogil
    cdef bint is_near(self, PiecePair* pair, Vec move) noexcept nogil
    cdef double slop_with(self, Int obstacle) noexcept nogil
    cdef double load(self, PiecePair* pair, bint inflated) except -1 nogil
    cdef bint is_convex(self, Body* body) noexcept nogil

cdef Geometry* make_dot(Block block) except NULL
