cimport cython
from ..._native cimport Int, Vec, libm as math
from ..._native.boxes cimport Box
from ..bodies.structs cimport Arc
from .items cimport Border, Exit, PiecePair, Region

@cython.final
cdef class Regions:
    cdef MinkowskiDifference difference
    cdef Block block, arcs, borders, exits, branches
    cdef Int count, exit_count

    cdef void clear(self) noexcept nogil

cdef int keep_region(Regions regions, PiecePair* pair, Vec move, double slop) except -1 nogil
cdef Region* region_at(Regions regions, Int leaf) except NULL nogil
cdef Border* add_border(Regions regions, Region* region, Box box) except NULL nogil
cdef int add_face(Regions regions, Region* region, Arc* arcs, Int k, double floor) except -1 nogil
cdef int add_curve(Regions regions, Region* region, Arc* arcs, Int k, double floor) except -1 nogil
cdef int cross_regions(Regions regions, Region* a, Region* b, double floor) except -1 nogil
cdef int cross_borders(Regions regions, Border* a, Border* b, Region* one, Region* two, double floor) except -1 nogil
cdef int offer_crossing(Regions regions, Border* a, Border* b, Vec move, Region* one, Region* two, double floor) except -1 nogil
cdef int offer(Regions regions, Vec move, Vec normal, Region* one, Region* two, double floor) except -1 nogil
cdef bint before(Exit* heap, Int a, Int b) noexcept nogil
cdef Int take_nearest(Regions regions) except -1 nogil
cdef bint covered(Regions regions, Vec move) except -1 nogil
