cimport cython
from ..._native cimport Int, Vec
from ..motion_rows cimport State

cdef int MOST_HITS, MOST_STALLS, OWN, RIDE, SOLID_PUSH, MOVER_PUSH, RELATIVE

@cython.locals(blocked=bint, standing=bint, may_nudge=bint, rattling=bint, count=Int, stalls=Int)
cdef bint slide(Solids solids, Settings settings, Path path, Vec motion, int cause, bint rising) except -1 nogil
cdef int check_count(Int count) except -1 with gil
cdef bint may_ask(Solids solids, Path path, Int slot, int cause) except -1 nogil
cdef bint is_behind(Solids solids, State* state) except -1 nogil
cdef int ask(Path path, Vec position, Vec push, int cause, double fraction, double length) except -1 nogil
@cython.locals(wall=bint)
cdef Vec push_for(Settings settings, Vec heading, Vec level, Vec normal, int cause) noexcept nogil
@cython.locals(turned=bint, into=bint)
cdef int follow_curve(Solids solids, Path path, Vec pressed, Vec motion) except -1 nogil
