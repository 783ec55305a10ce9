cimport cython
from ..._native cimport Int, Vec, libm as math, uint32_t
from ..._native.boxes cimport Box, Probe
from ..proxies.proxy_array cimport ProxyArray

cdef class Tree(Index):
    cdef Int capacity, node_count, free, leaves
    cdef double finest
    cdef Block members, quads
    cdef uint32_t used

    @cython.locals(node=Int)
    cdef int update(self, Int slot) except -1 nogil
    cdef int search(self, Probe probe, uint32_t wanted, Keys found) except -1 nogil
    cdef double stride(self, uint32_t wanted) noexcept nogil
    cdef Box extent(self, uint32_t wanted) noexcept nogil
    cdef double occupancy(self) noexcept nogil
    cdef list regions(self)

cdef int quadrant(Vec offset) noexcept nogil
cdef int collect(Tree tree, Int node, Probe probe, Keys found) except -1 nogil
cdef int cover(Tree tree, Int node, Box box, int added) except -1 nogil
cdef int attach(Tree tree, Int node, Int slot) except -1 nogil
cdef Int take_all(Tree tree, Int node) except -1 nogil
cdef Int make_children(Tree tree, Int node, Vec center, double half) except -1 nogil
cdef int free_children(Tree tree, Int first) except -1 nogil
cdef int split(Tree tree, Int node) except -1 nogil
cdef int pour(Tree tree, Int source, Int target) except -1 nogil
cdef int remove(Tree tree, Int slot) except -1 nogil
cdef int hand_over(Tree tree, Int source, Int target) except -1 nogil
cdef int shrink(Tree tree, Int root) except -1 nogil
cdef int reach(Tree tree, Int group, Box box) except -1 nogil
