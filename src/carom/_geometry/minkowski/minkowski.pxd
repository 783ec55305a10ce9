cimport cython
from ..._native cimport Int, Vec, libm as math
from ..bodies.structs cimport Arc, Body

@cython.final
cdef class MinkowskiDifference:
    cdef Block mine, theirs, merged
    cdef Int my_count, their_count, count, key, work
    cdef Vec normal, exit_normal
    cdef double inflation, enter, leave, enter_reach, leave_reach, low, high, spare

    cdef int load(self, Body* a, Int mine, Body* b, Int theirs, double inflation, Int key) except -1 nogil
    cdef void forget(self) noexcept nogil
    cdef int replace(self, bint mine, Vec center, double radius, double inflation) except -1 nogil
    cdef int shift(self, Vec move) except -1 nogil
    cdef int tick(self) except -1 nogil
    cdef int merge(self, double inflation) except -1 nogil
    cdef double gap(self, Vec move) noexcept nogil
    cdef double gap_of(self, Arc* arcs, Int first, Int count, Vec move) noexcept nogil
    cdef double reach(self, Vec direction) noexcept nogil
    cdef int chord(self, Vec motion, double shrink) except -1 nogil
    cdef void clip(self, Vec normal, double reach, Vec motion) noexcept nogil
    cdef double face(self, Arc* arcs, Int count, Vec direction, double tolerance) noexcept nogil
    cdef Vec meeting(self, Vec move, Vec normal, double tolerance) noexcept nogil
    cdef Vec shared_point(self, double tolerance) noexcept nogil

cdef Int place(Body* body, Int index, Block block) except -1 nogil
cdef Int holder(Arc* arcs, Int count, Vec direction) noexcept nogil
cdef bint sooner(Vec current, Vec a, Vec b) noexcept nogil
cdef Vec farthest(Arc* arcs, Int count, Int k, Vec direction) noexcept nogil
cdef double support(Arc* arcs, Int count, Vec direction) noexcept nogil
