cimport cython
from ..._native cimport Int
from ..._native.boxes cimport Box

@cython.locals(index=Int)
cdef int insert(Block block, Int region, Box box) except -1 nogil
cdef int make_leaf(Block block, Int index, Int parent, Int region, Box box) except -1 nogil
cdef double cost(Box held, Int count, Box added) noexcept nogil
@cython.locals(index=Int)
cdef Int next_leaf(Block block, Int last, Box box) except -2 nogil
cdef Int region_at(Block block, Int leaf) except -1 nogil
