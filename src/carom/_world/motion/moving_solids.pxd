cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.casts cimport paths, rotating
from ..._geometry.casts.paths cimport Path
from ..._geometry.minkowski cimport piece_pairs
from ..._native cimport Int, Vec, memory, num, vec
from ..._native.keys cimport Keys
from ..._values cimport trig
from ..storage cimport changes, rows
from . cimport ground, hit_rows, sliding
from .controller cimport CharacterController

cdef double LEAST_SQUEEZE

cdef int ride(CharacterController mover, Int floor, Vec motion, bint turned) except -1 nogil
cdef bint stay_on_top(CharacterController mover, Int floor, double lift) except -1 nogil
@cython.locals(struck_by_floor=bint)
cdef bint take_strikes(CharacterController mover, Keys fast_solids, Int floor) except -1 nogil
@cython.locals(index=Int)
cdef int take_pushes(CharacterController mover, Vec origin, bint swept) except -1 nogil
cdef bint may_have_crossed(CharacterController mover, Int slot, Vec origin) except -1 nogil
cdef bint is_done(CharacterController mover, Int slot) except -1 nogil
cdef bint push_by(CharacterController mover, Int leader, Vec origin) except -1 nogil
cdef int meet_turning(CharacterController mover, Path path, Vec pivot) except -1 nogil
cdef int yield_to(CharacterController mover, Int leader, Vec target, Vec normal) except -1 nogil
