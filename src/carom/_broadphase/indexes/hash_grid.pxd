cimport cython
from ..._native cimport Int, int64_t, libm as math, uint32_t, uint64_t
from ..._native.boxes cimport Box, Probe
from ..proxies.proxy_array cimport ProxyArray

cdef Int LEVELS, FEWEST_PACKED

cdef class HashGrid(Index):
    cdef double fixed
    cdef Block members, subgrids, hierarchies, heads, slots, room
    cdef dict packs
    cdef Int count
    cdef uint32_t used
    cdef int mask

    cdef int update(self, Int slot) except -1 nogil
    cdef int join(self, Int slot, Int home, double cell) except -1 nogil
    cdef int leave(self, Int slot) except -1 nogil
    cdef int link(self, Int slot) except -1 nogil
    cdef int unlink(self, Int slot) except -1 nogil
    @cython.locals(grown=bint)
    cdef int rebalance(self) except -1 nogil
    cdef int rehash(self) except -1 nogil
    cdef int resize(self, Int group) except -1 nogil
    cdef int expect(self, uint32_t wanted, Int searches) except -1
    @cython.locals(pack=Pack)
    cdef int pack(self, Int home) except -1
    cdef int search(self, Probe probe, uint32_t wanted, Keys found) except -1 nogil
    cdef double stride(self, uint32_t wanted) noexcept nogil
    cdef Box extent(self, uint32_t wanted) noexcept nogil

cdef uint64_t cell_key(int64_t column, int64_t row) noexcept nogil
cdef uint32_t bucket_of(uint64_t key, Int home) noexcept nogil
@cython.locals(met=bint, banded=bint, slot=Int, chains=Int, alive=Int, count=Int, k=Int, column=int64_t, key=uint64_t)
cdef int search_subgrid(HashGrid grid, Int home, Probe probe, Keys found) except -1 nogil
