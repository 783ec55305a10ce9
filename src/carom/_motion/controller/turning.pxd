cimport cython
from ..._native cimport Int, Vec

@cython.locals(part=double)
cdef double swing(Solids solids, Settings settings, Path path, Vec motion) except -1 nogil
cdef double begin(Solids solids, Settings settings, Path path, Vec motion) except -1 nogil
cdef int finish(Solids solids, Settings settings, Path path) except -1 nogil
cdef bint is_swept(Solids solids, Path path) noexcept nogil
@cython.locals(repeated=bint, index=Int)
cdef int join_hits(Path path, Int first, double part, double length) except -1 nogil
