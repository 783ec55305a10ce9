cimport cython
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Piece
from .oriented_boxes cimport OrientedBox

cdef double GAIN

cdef Int size_of(Body* body) noexcept nogil
cdef int build(Scratch scratch, Body* a, Body* b) except -1 nogil
cdef void fit_tree(Body* body, OrientedBox* fitted, Int shift) noexcept nogil
cdef void fit_piece(Body* body, Piece* piece, OrientedBox* fitted, Int index) noexcept nogil
cdef void fit_children(OrientedBox* fitted, Int index, Int left, Int right) noexcept nogil
cdef Box seen_along(OrientedBox* fitted, Int index, Vec axis) noexcept nogil
cdef void set_box(OrientedBox* fitted, Int index, Box box, Vec axis) noexcept nogil
cdef double depth_bound(OrientedBox* fitted, Int mine, Int theirs, Vec move) noexcept nogil
cdef Int deep_pair(Scratch scratch, Vec move) except -2 nogil
@cython.locals(my_first=Int, my_second=Int, their_first=Int, their_second=Int, first=double, second=double)
cdef double descend(Scratch scratch, Body* a, Int mine, Body* b, Int theirs, Vec move, double depth) except -1 nogil
cdef double try_pair(Scratch scratch, Int mine, Int theirs, Vec move, double depth) except -1 nogil
