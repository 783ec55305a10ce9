cimport cython
from ..._native cimport Int, libm as math
from ..bodies.structs cimport Body
from ..outputs cimport DistanceOutput

cdef double gap(Scratch scratch, Body* a, Body* b) except -1 nogil
cdef DistanceOutput* between(Scratch scratch, Body* a, Body* b) except NULL nogil
@cython.locals(split_mine=bint)
cdef int descend(Scratch scratch, Body* a, Int mine, Body* b, Int theirs) except -1 nogil
cdef double least_gap(Body* a, Int mine, Body* b, Int theirs) noexcept nogil
cdef int measure(Scratch scratch, Body* a, Int mine, Body* b, Int theirs) except -1 nogil
