cimport cython
from libc.stdint cimport int64_t

from .._geometry cimport poses
from .._native cimport boxes, forms, memory, rows, vec
from .._native.forms cimport Body
from .._native.rows cimport Extra, Traits
from .._native.runtime cimport Block
from .._shapes cimport solid
from .._values cimport convert
from . cimport state as states
from . cimport touching
from .handle cimport Handle
from .state cimport Cast, State
from .stepper cimport Stepper
from .store cimport Store
from .touching cimport Touching

ctypedef double complex Vec

cdef tuple write_row(Body* body, Traits* traits, Extra* extra, bint has_extra, int marks)
cdef tuple write_pose(Vec at, double angle)
cdef Vec read_at(pose) except *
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
