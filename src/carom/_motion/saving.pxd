cimport cython
from .._native cimport Int, int64_t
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
