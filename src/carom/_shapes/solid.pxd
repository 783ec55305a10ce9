from .._geometry cimport cast, gaps, overlap, poses, pushout, turning
from .._geometry.builder cimport Builder
from .._geometry.scene cimport Scene
from .._native cimport forms, objects, vec
from .._native.forms cimport Arc, Body
from .._native.runtime cimport Block, Flag
from .._values cimport convert, vec2

ctypedef double complex Vec

cdef Scene _shared_scene
cdef Flag _shared_flag

cdef class Solid:
    cdef Block _block
    cdef Arc* _circle  # the form's arcs, two loads sooner
    cdef bint _is_circle
    cdef int _slot  # a collider's; here it fills what would be padding

    cdef Block _form_block(self)
    cdef Block _pose(self, Body* body)
    cdef Vec _pivot(self) except *
    cdef Vec _open_side(self) except *
    cdef object _hit(self, Scene scene, double length)

cdef Scene borrow()
cdef void give_back(Scene scene) noexcept
cdef bint solids_overlap(Solid a, Solid b, bint touching) except -1
cdef bint is_circle(Solid solid) except -1
cdef bint circles_overlap(Solid a, Solid b) except -1
cpdef Solid as_solid(value, name)
cpdef bint is_rect(value) except -1
cdef object make_hit(Scene scene, double length, collider, Vec surface_motion)
