cimport cython
from ..._native cimport Int, Vec

cdef int yield_to_solids(Solids solids, Settings settings, Path path) except -1 nogil
cdef bint can_ride(Solids solids, Path path, Int floor) except -1 nogil
cdef int ride(Solids solids, Settings settings, Path path, Int floor) except -1 nogil
@cython.locals(count=Int)
cdef int list_swept(Solids solids, Vec origin, bint only_fast) except -1 nogil
cdef int list_moved(Solids solids, Vec origin, bint only_fast) except -1 nogil
@cython.locals(index=Int, by_floor=bint, listed=bint, fast=bint)
cdef bint take_pushes(Solids solids, Settings settings, Path path, Vec origin, bint only_fast, Int floor) except -1 nogil
cdef bint is_done(Solids solids, Int slot) except -1 nogil
cdef bint push_by(Solids solids, Settings settings, Path path, Int frame, Vec origin) except -1 nogil
cdef bint is_free_before(Solids solids, Settings settings, Path path) except -1 nogil
cdef int meet_turning(Solids solids, Settings settings, Path path, paths.Path sweep, Vec pivot) except -1 nogil
cdef int give_way(Solids solids, Settings settings, Path path, Int frame, Vec target, Vec normal) except -1 nogil
@cython.locals(unsure=bint)
cdef int keep_own_side(Solids solids, Path path, Vec start, Int corners, Int skipped) except -1 nogil
