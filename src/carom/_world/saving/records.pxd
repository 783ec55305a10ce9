cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, int64_t
from ..._native.runtime cimport Block
from ..storage.rows cimport Extra, Link, Traits

cdef tuple write_row(Handle handle, int marks)
cdef tuple write_pose(Vec position, double angle)
cdef Vec read_position(pose) except *
cdef double read_angle(pose) except? -1
cdef int64_t read_count(value) except -1
cdef int read_row(Handle handle, Body* body, Traits* traits, Extra* extra, row) except -1
cdef int read_link(Store store, Handle handle, Body* body, Link* link, record) except -1
cdef link_record(row)
@cython.locals(handle=Handle)
cdef Handle new_handle(Store store, shape)
cpdef tuple write_removed(Handle handle)
cpdef read_removed(Store store, shape, row)
@cython.locals(handle=Handle)
cpdef tuple write_world(Store store, Stepper stepper)
@cython.locals(root=Int, slot=Int)
cdef list write_children(Store store)
cdef dict write_starts(Store store)
@cython.locals(least=int64_t, handle=Handle)
cpdef read_core(Store store, Stepper stepper, core)
cdef int read_ignored(Store store, dict slots, list pairs) except -1
@cython.locals(child=Int, parent=Int)
cdef int read_children(Store store, list pairs) except -1
cpdef Touching read_touching(listed)
@cython.locals(handle=Handle)
cpdef read_rest(Store store, Stepper stepper, rest)
