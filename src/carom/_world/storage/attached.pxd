cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec
from .rows cimport Link, Placement

cdef class Attachable(Handle):
    pass

cdef bint keeps_apart(Handle a, Handle b) except -1
cdef Vec local_position_of(Handle handle) except *
cdef double local_angle_of(Handle handle) except? -1
cdef int mirror_of(Handle handle) except -1
cdef double scale_of(Handle handle) except -1
@cython.locals(store=Store, slots=list, slot=Int)
cdef tuple children_of(Handle handle)
cdef int move_locally(Handle handle, name, Vec position, double angle) except -1
cdef int flip(Handle handle, name, int axis, bint on) except -1
@cython.locals(store=Store, member=Handle, source=Variants, above=double, k=Int)
cdef int transform(Handle handle, name, double scale, int mirror) except -1
@cython.locals(handle=Handle, source=Variants)
cdef Variants planned_variants(Store store, Placement* placed)
@cython.locals(parent=Handle)
cdef Int parent_slot(Store store, value) except -2
@cython.locals(slot=Int, family=Int, mirror=int, scale=double)
cdef int reparent(Store store, Int top, Int parent) except -1
cdef int write_child(Store store, Handle handle, Int slot, Int parent) except -1
cdef int dress(Store store, Handle handle, Body* body, Link* link) except -1
