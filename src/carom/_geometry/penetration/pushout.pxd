cimport cython
from ..._native cimport Vec, libm as math
from ..bodies.structs cimport Body, Scene
from ..minkowski.items cimport PiecePair
from ..outputs cimport PenetrationOutput

cdef double SURFACE_INFLATIONS, FEW_PAIRS

cdef PenetrationOutput* push_out(Scene scene, Scratch scratch, double limit) except NULL nogil
cdef double listing_budget(Scene scene) noexcept nogil
cdef bint keep_from_trees(Scene scene, Scratch scratch, Vec move) except -1 nogil
cdef bint keep_what_blocks(Scene scene, Scratch scratch, Vec move) except -1 nogil
cdef Py_ssize_t deepest(Scene scene, PiecePairs pairs, Vec move, bint inflated) except -2 nogil
cdef double depth_bound(PiecePair* pair, Vec move) noexcept nogil
cdef int keep(Scene scene, Scratch scratch, PiecePair* pair, Vec move, bint inflated) except -1 nogil
cdef int keep_once(Scene scene, Scratch scratch, PiecePair* pair, Vec move) except -1 nogil
cdef PenetrationOutput* leave_sideways(Scene scene, PenetrationOutput* output, double limit) noexcept nogil
cdef bint is_simpler(Body* a, Body* b) noexcept nogil
cdef bint deep(Scratch scratch, Body* a, Body* b) except -1 nogil
@cython.locals(flat=bint)
cdef bint in_seam(Scene scene, Scratch scratch) except -1 nogil
cdef PenetrationOutput* contact(Scratch scratch, Body* a, Body* b) except NULL nogil
@cython.locals(sunk=bint)
cdef PenetrationOutput* general_contact(Scratch scratch, Body* a, Body* b) except NULL nogil
@cython.locals(sunk=bint)
cdef PenetrationOutput* common_point(Scratch scratch, Body* a, Body* b) except NULL nogil
