cimport cython
from libc.stdint cimport int64_t, uint32_t

from ..._native cimport boxes, memory, num, runtime, simd, vec
from ..indexes cimport cells
from ..._native.runtime cimport Block, Task
from ..indexes.index cimport ProxyArray, Index
from ..._native.keys cimport Keys

ctypedef Py_ssize_t Int

cdef Int LOCATE, SCATTER, MATCH, SEARCH, CROWDED, BATCH
cdef uint32_t TOP_BITS

@cython.final
cdef class FrameGrid:
    cdef ProxyArray proxies
    cdef Index index
    cdef Block proxy_keys, tallies, starts, codes, owners, marks
    cdef Int count, active, worker_count, buckets, stride, widest
    cdef double scale
    cdef uint32_t resting
    cdef int changed
    cdef bint paired

cdef class Worker(Task):
    cdef FrameGrid grid
    cdef Block entries, spans, extras, extra_owners, batch, kinds, by_kind
    cdef Keys large, found
    cdef Int number, start, end, extra_count, batch_count, work
    cdef bint overfull

    cdef int drain(self) except -1 nogil
    cdef int run(self, Py_ssize_t part) except -1 nogil

cdef int offer(Worker worker, uint32_t a, uint32_t b) except -1 nogil
cdef int spend(Worker worker, Int work) except -1 nogil
cdef Int share(Worker worker, Int total, Int number) noexcept nogil
cdef double steps(double side, double scale) noexcept nogil
cdef int locate(Worker worker, FrameGrid grid) except -1 nogil
cdef uint32_t room_after(Int far) noexcept nogil
@cython.locals(straddling=Int, total=Int, room=Int, k=Int)
cdef int tally(Worker worker, FrameGrid grid) except -1 nogil
cdef int scatter(Worker worker, FrameGrid grid) except -1 nogil
@cython.locals(cursor=Int)
cdef int match(Worker worker, FrameGrid grid) except -1 nogil
cdef Int first_bucket(FrameGrid grid, Int number) except -1 nogil
cdef int match_run(Worker worker, uint32_t* codes, uint32_t* owners, Int cursor, Int start, Int end) except -1 nogil
cdef Int kind_of(uint32_t proxy_key) noexcept nogil
@cython.locals(cursor=Int, kind=Int, other=Int, kinds=Int)
cdef int match_crowd(Worker worker, FrameGrid grid, Int start, Int end) except -1 nogil
cdef int search(Worker worker, FrameGrid grid, Index index) except -1 nogil
