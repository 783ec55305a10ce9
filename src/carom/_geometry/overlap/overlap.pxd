cimport cython
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body, Geometry, Piece

cdef int CROSSING, APART, CLEAR, TESTS_A_POLL
cdef double ODD_PART

cdef bint overlaps(Body* a, Body* b, Block room) except -1 nogil
cdef bint exactly(Body* a, Body* b, Block room) except -1 nogil
@cython.locals(work=Int)
cdef bint boundaries_meet(Body* a, Body* b, Block room) except -1 nogil
@cython.locals(tests=Int)
cdef Int tests_until_met(Body* a, Int leaf, Body* b, Block room) except -2 nogil
cdef bint holds_seed(Body* outer, Body* inner) except -1 nogil
cdef bint holds_piece(Body* outer, Body* inner) except -1 nogil
cdef bint has_seed_on(Body* outer, Body* inner) except -1 nogil
cdef Vec inner_point(Geometry* geometry, Piece* piece) noexcept nogil
cdef Vec sector_point(Vec apex, double radius, Vec first, Vec last) noexcept nogil
cdef bint encloses(Body* body, Vec point) noexcept nogil
cdef bint pieces_overlap(Body* a, Int mine, Body* b, Int theirs, Block room) except -1 nogil
cdef void place(Body* body, Piece* piece, Vec* points, Int start) noexcept nogil
cdef bint cores_within(Vec* points, Int a, Int a_count, Int b, Int b_count, double reach) noexcept nogil
cdef Box ends_box(Vec* points, Int start, Int count) noexcept nogil
cdef int separation(Vec* points, Int a, Int a_count, Int b, Int b_count, double limit) noexcept nogil
cdef bint corner_near_edge(Vec* points, Int a, Int a_count, Int b, Int b_count, double limit) noexcept nogil
cdef bint near_edge(Vec point, Vec start, Vec end, double limit) noexcept nogil
cdef bint in_opening(Vec* points, Int sector, Vec direction) noexcept nogil
cdef bint sector_meets(Vec* points, Int sector, double radius, Int core, Int count, double grown) noexcept nogil
cdef bint enters_sector(Vec* points, Int sector, double radius, Vec start, Vec end) noexcept nogil
cdef bint sectors_meet(Vec* points, Int a, double a_radius, Int b, double b_radius) noexcept nogil
cdef bint holds_sector(Vec* points, Int outer, double radius, Int inner, double inner_radius) noexcept nogil
@cython.locals(backward=bint)
cdef bint arcs_cross(Vec* points, Int a, double a_radius, Int b, double b_radius) noexcept nogil
