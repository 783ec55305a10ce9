cimport cython
from . cimport Int, Vec, int32_t

cdef bint precedes(Vec a, Vec b) noexcept
@cython.locals(width=Int)
cdef int sort(Vec* keys, int32_t* order, int32_t* spare, Int count) except -1
@cython.locals(start=Int, middle=Int, end=Int, left=Int, right=Int, k=Int)
cdef void merge_runs(Vec* keys, int32_t* source, int32_t* target, Int count, Int width) noexcept
