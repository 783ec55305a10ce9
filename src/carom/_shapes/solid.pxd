cimport cython
from .._geometry.building.builder cimport Builder
from .._geometry.outputs cimport CastOutput
from .._geometry.bodies.structs cimport Arc, Body

ctypedef double complex Vec

cdef Scratch _shared_scratch
cdef Flag _shared_flag
cdef object _STILL, _PLUS_Y, _MINUS_Y, _hit_type

cdef class Solid:
    cdef Block _block
    cdef Arc* _circle  # the geometry's arcs, two loads sooner
    cdef bint _is_circle
    cdef int _slot  # a collider's; here it fills what would be padding

    cdef Block _geometry_block(self)
    cdef Block _pose(self, Body* body)
    cdef Vec _pivot(self) except *
    cdef double _held_within(self, Solid other) except -1
    cdef Vec _open_side(self) except *
    cdef object _hit(self, CastOutput* hit, double length)

cdef Scratch borrow()
cdef void give_back(Scratch scratch) noexcept
cdef bint solids_overlap(Solid a, Solid b, bint touching) except -1
cdef int circles_overlap(Solid a, Solid b) noexcept
cpdef Solid as_solid(value, name)
cpdef bint is_rect(value) except -1
@cython.locals(fields=tuple)
cdef object make_hit(CastOutput* hit, double length, collider, Vec surface_motion)
