from ..._native cimport boxes, libm as math, vec
from ..bodies cimport structs
from . cimport scratch
from ..._native.boxes cimport Box
from ..bodies.structs cimport Arc
from .scratch cimport Border, Exit, PiecePair, Region
from ..bodies cimport poses
from . cimport region_tree
from .scene cimport Scene

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef int keep_region(Scene scene, PiecePair* pair, Vec move, double slop) except -1 nogil
cdef Region* region_at(Scene scene, Int leaf) except NULL nogil
cdef Border* add_border(Scene scene, Region* region, Box box) except NULL nogil
cdef int add_face(Scene scene, Region* region, Arc* arcs, Int k, double floor) except -1 nogil
cdef int add_curve(Scene scene, Region* region, Arc* arcs, Int k, double floor) except -1 nogil
cdef int cross_regions(Scene scene, Region* a, Region* b, double floor) except -1 nogil
cdef int cross_borders(Scene scene, Border* a, Border* b, Region* one, Region* two, double floor) except -1 nogil
cdef int offer_crossing(Scene scene, Border* a, Border* b, Vec move, Region* one, Region* two, double floor) except -1 nogil
cdef int offer(Scene scene, Vec move, Vec normal, Region* one, Region* two, double floor) except -1 nogil
cdef bint before(Exit* heap, Int a, Int b) noexcept nogil
cdef Int take_nearest(Scene scene) except -1 nogil
cdef bint covered(Scene scene, Vec move) except -1 nogil
