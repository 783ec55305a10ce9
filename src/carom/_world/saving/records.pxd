cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Vec, boxes, int64_t, memory, vec
from ..._native.runtime cimport Block
from ..._shapes cimport solid
from ..._values cimport convert
from ..step cimport touching
from ..step.stepper cimport Stepper
from ..step.touching cimport Touching
from ..storage cimport ignoring, rows
from ..storage.handle cimport Handle
from ..storage.rows cimport Extra, Traits
from ..storage.saved_rows cimport Membership, SavedRows
from ..storage.store cimport Store
from . cimport snapshots

cdef tuple write_row(Body* body, Traits* traits, Extra* extra, bint has_extra, int marks)
cdef tuple write_pose(Vec position, double angle)
cdef Vec read_position(pose) except *
cdef double read_angle(pose) except? -1
cdef int64_t read_count(value) except -1
cdef int read_row(Handle handle, Body* body, Traits* traits, Extra* extra, row) except -1
@cython.locals(handle=Handle)
cdef Handle new_handle(Store store, shape)
cpdef tuple write_removed(Handle handle)
cpdef read_removed(Store store, shape, row)
@cython.locals(saved=SavedRows)
cpdef tuple write_world(Store store, Stepper stepper)
@cython.locals(least=int64_t)
cpdef read_core(Store store, Stepper stepper, core)
cdef int read_ignored(SavedRows saved, dict slots, list pairs) except -1
cpdef Touching read_touching(listed)
@cython.locals(handle=Handle)
cpdef read_rest(Store store, Stepper stepper, rest)
