cimport cython
from libc.stdint cimport int64_t

from ..._geometry.bodies cimport poses
from ..._native cimport boxes, memory, vec
from ..._geometry.bodies cimport structs
from ..storage cimport rows
from ..._geometry.bodies.structs cimport Body
from ..storage.rows cimport Extra, Traits
from ..._native.runtime cimport Block
from ..._shapes cimport solid
from ..._values cimport convert
from . cimport state as states
from ..step cimport touching
from ..storage.handle cimport Handle
from .state cimport Membership, State
from ..step.stepper cimport Stepper
from ..storage.store cimport Store
from ..step.touching cimport Touching

ctypedef double complex Vec

cdef tuple write_row(Body* body, Traits* traits, Extra* extra, bint has_extra, int marks)
cdef tuple write_pose(Vec position, double angle)
cdef Vec read_position(pose) except *
cdef double read_angle(pose) except? -1
cdef int64_t read_count(value) except -1
cdef int read_row(Handle handle, Body* body, Traits* traits, Extra* extra, row) except -1
@cython.locals(handle=Handle)
cdef Handle new_handle(Store store, shape)
cpdef tuple write_removed(Handle handle)
cpdef read_removed(shape, row)
cpdef tuple write_world(Stepper stepper)
@cython.locals(least=int64_t)
cpdef read_core(Stepper stepper, core)
cpdef Touching read_touching(listed)
@cython.locals(handle=Handle)
cpdef read_rest(Stepper stepper, rest)
