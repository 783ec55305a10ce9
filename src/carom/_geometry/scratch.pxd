cimport cython
from .bodies.structs cimport Body, Obstacle, Scene
from .minkowski.minkowski cimport MinkowskiDifference

@cython.final
cdef class Scratch:
    cdef PiecePairs pairs
    cdef MinkowskiDifference difference
    cdef Regions regions
    cdef Block points, faces, oriented_boxes, bodies, obstacle
    cdef tuple records
    cdef (Body*) first, second, spare, other_spare
    cdef Obstacle* single
    cdef outputs.CastOutput* cast
    cdef outputs.DistanceOutput* distance
    cdef outputs.PenetrationOutput* penetration

    cdef Scene scene_of(self, Body* body, Body* other, double complex one_way, bint inclusive) noexcept nogil
