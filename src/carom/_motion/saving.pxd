cimport cython
from .._geometry.bodies cimport structs
from .._native cimport Int, boxes, int64_t, vec
from .._shapes cimport solid
from .._values cimport convert
from .._world.storage cimport changes, rows
from .._world.storage.store cimport Store
from . cimport motion_rows, result, tracking, workspace
from .motion_rows cimport History, State
from .settings cimport Settings

cpdef tuple write(Store store)
cdef tuple write_state(State* state)
@cython.locals(age=Int)
cdef tuple write_history(History* history)
cpdef read_core(Store store, core)
cpdef read_rest(Store store, rest)
cdef int read_states(Store store, states) except -1
cdef int read_history(Store store, Int slot, stored) except -1
cdef Int slot_of(Store store, identity) except -1
cdef int64_t count_of(value) except -1
cdef double angle_of(value) except? -1
