cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, int64_t
from ..motion_rows cimport State

cdef int begin(Solids solids, Settings settings, Path path, Int slot, Vec position) except -1 nogil
cdef int resume_drop(Solids solids, Int slot) except -1 with gil
cdef int write_drop(Store store, Int slot, Keys keys, Int start, Int end) except -1
@cython.locals(rising=bint)
cdef int move(Solids solids, Settings settings, Path path, Vec motion, int cause, bint drop, Int carrier) except -1 nogil
@cython.locals(sunk=bint)
cdef bint work_free(Solids solids, Settings settings, Path path, Int floor) except -1 nogil
@cython.locals(stopped=bint, index=Int)
cdef int make_own_move(Solids solids, Settings settings, Path path, Vec motion, bint rising) except -1 nogil
cdef int walk(Solids solids, Settings settings, Path path, Vec motion, bint rising) except -1 nogil
@cython.locals(slot=Int)
cdef Int belt_under(Solids solids, Settings settings, Path path) except -2 nogil
cdef int finish(Solids solids, Path path) except -1 nogil
cdef void stand(State* state, int64_t identity, Int slot, Body* floor, Vec foot) noexcept nogil
