cimport cython
from .._geometry.bodies cimport poses, structs
from .._geometry.casts cimport paths, rotating
from .._geometry.distance cimport gaps
from .._geometry.minkowski cimport piece_pairs
from .._geometry.overlap cimport overlap
from .._native cimport Int, Vec, boxes, vec
from .._values cimport trig
from .._world.storage cimport rows
from .._world.storage.handle cimport Handle
from .controller cimport CharacterController

@cython.locals(slot=Int, striker=Handle, struck_by_floor=bint)
cdef bint take_strikes(CharacterController controller, Int floor) except -1
@cython.locals(slot=Int)
cdef int take_pushes(CharacterController controller, Int ridden) except -1
cdef bint shove(CharacterController controller, Int slot) except -1
cdef int glide_past(CharacterController controller, Int slot, Vec motion) except -1
cdef bint ride(CharacterController controller, Int slot, Vec position, double angle, Vec foot, bint displaced) except -1
cdef int stay_on_top(CharacterController controller, Int slot) except -1
@cython.locals(pushed=bint)
cdef bint work_free(CharacterController controller) except -1
@cython.locals(barred=bint)
cdef bint is_barred(CharacterController controller, Vec push) except -1
cdef int pass_through(CharacterController controller, bint dropping) except -1
cdef bint is_inside(CharacterController controller, Int index) except -1
@cython.locals(level=bint)
cdef int pass_beside(CharacterController controller, Int index) except -1
