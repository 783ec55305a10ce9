cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._geometry.outputs cimport CastOutput
from ..._native cimport Vec, uint64_t
from .rows cimport Extra, Link, RemovedRow, Traits

cdef double DEGREES_A_RADIAN

cpdef Vec read_surface_motion(value) except *

@cython.final
cdef class Aside:
    cdef Variants variants
    cdef Block row
    cdef object parent

cdef class Handle(Solid):
    cdef readonly Store _store
    cdef Solid _shape
    cdef object _data
    cdef Aside _aside

    cdef int _bind(self, Store store, Solid shape, data) except -1
    cdef RemovedRow* _last_row(self) except NULL
    cdef Aside _need_aside(self)
    cdef Variants _variants(self)
    cdef Solid _own_shape(self)
    cdef int _wear(self, Solid shape, Variants source) except -1
    cdef int _reshape(self, Solid shape, Variants source) except -1
    @cython.locals(source=Variants)
    cdef int _assign_shape(self, Solid shape) except -1
    cdef Link* _link(self) except NULL
    cdef object _parent(self)
    cdef int _need_surface(self) except -1
    cdef int _note_data(self) except -1
    cdef bint _is_live(self) noexcept
    cdef Body* _body(self) except NULL
    cdef Traits* _traits(self) except NULL
    cdef bint _has_extra(self) noexcept
    cdef Extra* _extra(self) except NULL
    cdef int _copy_row_out(self) except -1
    cdef Store _enter(self, name)
    cdef Store _live_store(self, name)
    cdef Block _geometry_block(self)
    cdef Block _pose(self, Body* body)
    cdef Vec _pivot(self) except *
    @cython.locals(that=Handle)
    cdef double _held_within(self, Solid other) except -1
    cdef Vec _open_side(self) except *
    cdef object _hit(self, CastOutput* hit, double length)
    cdef int _move(self, name, Vec position, double angle) except -1
    cdef int _switch(self, name, int flag, value) except -1
    cdef int _refilter(self, name, uint64_t layer, uint64_t mask) except -1
