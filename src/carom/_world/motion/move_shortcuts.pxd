cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.casts cimport box_shortcuts
from ..._native cimport Int, Vec, boxes, vec
from ..._native.boxes cimport Box
from ..storage cimport rows
from . cimport hit_rows
from .controller cimport CharacterController

cdef double CLEAR_SLOPS

cdef bint move(CharacterController mover, Vec motion) except -1 nogil
cdef bint is_covered(CharacterController mover, double margin) noexcept nogil
cdef bint fly(CharacterController mover, Vec motion) except -1 nogil
@cython.locals(held=bint, touched=bint, struck=Int, floor=Int)
cdef bint walk(CharacterController mover, Vec motion) except -1 nogil
cdef bint is_plain(CharacterController mover, Int slot) except -1 nogil
cdef double shared_width(Box a, Box b) noexcept nogil
cdef double shared_middle(Box a, Box b) noexcept nogil
