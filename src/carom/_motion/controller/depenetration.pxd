cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, libm as math
from ..motion_rows cimport State

@cython.locals(buried=bint)
cdef bint work_free(Solids solids, Path path, Vec up, bint thorough) except -1 nogil
cdef bint has_changed(Solids solids, Path path) noexcept nogil
cdef Vec inner_of(Solids solids) noexcept nogil
cdef bint take(Solids solids, Path path, Vec start, Vec end) except -1 nogil
cdef bint was_never_free(Solids solids, State* state, Int burying, bint changed) except -1 nogil
@cython.locals(moved=bint)
cdef bint is_old(Solids solids, State* state, Int slot) except -1 nogil
@cython.locals(added=bint)
cdef bint has_appeared(Solids solids, State* state, Int slot) except -1 nogil
cdef double change_of(Solids solids, State* state) noexcept nogil
cdef double push_limit(Solids solids, State* state, bint buried) except -1 nogil
cdef bint try_from(Solids solids, State* state, Vec start, Vec origin, bint buried, double limit) except -1 nogil
cdef bint may_reach(Solids solids, State* state, Vec start, Vec origin, bint buried) except -1 nogil
cdef bint may_take(Solids solids, State* state, Vec push) except -1 nogil
cdef bint try_others(Solids solids, Path path, Vec start, Vec origin, bint buried, double limit) except -1 nogil
cdef int come_back(Solids solids, Vec target) except -1 nogil
@cython.locals(barred=bint)
cdef bint is_barred(Solids solids, Vec push) except -1 nogil
@cython.locals(count=Int)
cdef bint crosses(Solids solids, State* state, Vec origin, Vec end, bint buried) except -1 nogil
cdef bint covers(Solids solids, Body* body, Body* point) except -1 nogil
@cython.locals(found=Solid)
cdef bint take_former_shape(Solids solids, State* state, Int slot, Body* body) except -1 with gil
