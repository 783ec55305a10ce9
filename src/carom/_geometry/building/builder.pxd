cimport cython
from ..._native cimport Int, Vec, int32_t, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Geometry

cdef Int MOST_CORNERS

@cython.final
cdef class Builder:
    cdef Block arcs, pieces, seeds, order, piece_boxes
    cdef Int arc_count, piece_count, seed_count

    cdef int begin(self, Int corners, int roles, double radius) except -1
    cdef int add_arc(self, Vec point, Vec normal, double radius) except -1
    cdef int add_seed(self, Vec point) except -1
    cdef int add_capsule(self, Vec start, Vec end, double radius, int roles) except -1
    cpdef chain(self, list points, double radius)
    cpdef box(self, list corners, Vec axis)
    @cython.locals(before=Vec, point=Vec)
    cpdef convex(self, list points)
    cpdef sector(self, Vec apex, double radius, Vec first, Vec last)
    cpdef edges(self, list points)
    cdef Int count_with(self, int role) except -1
    cdef Block finish(self)
    cdef int copy_to(self, Geometry* geometry) except -1
    cdef int build_tree(self, Geometry* geometry, int role, Int root) except -1

cdef void build_subtree(Geometry* geometry, Int node, int32_t* order, Int start, Int end, Box* box, int depth) noexcept nogil
cdef void measure(Geometry* geometry, Int arc_count) noexcept nogil
