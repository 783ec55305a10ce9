cimport cython
from ..._native cimport Int, Vec, int64_t, uint64_t

@cython.final
cdef class ColliderDef:
    cdef Solid shape
    cdef object data, parent
    cdef uint64_t layer, mask
    cdef int flags
    cdef Vec one_way, surface_motion
    cdef double bounce

    cdef int take_shape(self, shape) except -1
    @cython.locals(flag=int)
    cdef int take(self, str name, value) except -1
    cdef void take_flag(self, int flag, bint on) noexcept
    cdef bint needs_extras(self) noexcept

cdef tuple _NAMES, _DEFAULTS

cdef ColliderDef read_definition(shape, options)
cpdef int check_room(Store store, Int count) except -1
cdef int make_room(Store store, Int count) except -1
@cython.locals(handle=Handle)
cdef Handle write_row(Store store, Int slot, ColliderDef definition, Vec position, double angle)
@cython.locals(handle=Handle)
cdef int commit_rows(Store store, list added) except -1
@cython.locals(handle=Handle)
cdef int commit_loaded(Store store, list handles, list marks, int64_t next_id) except -1
cpdef add(Store store, shape, position, angle, tuple options)
@cython.locals(handle=Handle)
cpdef Handle own(Store store, value, name)
@cython.locals(handle=Handle)
cpdef remove(Store store, list colliders)
@cython.locals(handle=Handle, slot=Int, new=bint)
cdef list with_descendants(Store store, list colliders)
@cython.locals(identity=object)
cdef int remove_row(Store store, Handle handle) except -1
@cython.locals(handle=Handle, slot_bound=int, target=Int)
cdef int close_holes(Store store) except -1
cpdef get(Store store, identity)
