cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec
from ..._native.boxes cimport Box
from ..motion_rows cimport NearPiece, State

@cython.locals(plain=bint)
cdef bint move(NearPieces near, Solids solids, Settings settings, Path path, Int slot, Vec motion, double turn) except -1 nogil
cdef Box box_at(State* state, Body* body, Vec position) noexcept nogil
cdef bint go(Path path, Vec motion) except -1 nogil
@cython.locals(side=Int, k=Int, sure=bint)
cdef bint pass_boxes(NearPieces near, Body* body, Path path, Vec motion) except -1 nogil
cdef bint stays_clear(NearPiece* piece, Body* body, Vec motion) noexcept nogil
cdef bint slide_on_side(NearPiece* piece, Body* body, Path path, Vec motion) except -1 nogil
cdef bint walk(NearPieces near, Solids solids, Vec up, Path path, Vec motion) except -1 nogil
cdef bint list_floors(NearPieces near, Solids solids, Box own, Vec up, double slop) except -1 nogil
cdef double shared_width(Box a, Box b) noexcept nogil
cdef int rest(Store store, Int slot, Int floor, Vec foot, Vec up) except -1
