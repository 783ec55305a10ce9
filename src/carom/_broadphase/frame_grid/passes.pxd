cimport cython
from libc.stdint cimport int64_t, uint32_t

from ..._native cimport boxes, memory, num, runtime, simd, vec
from ..indexes cimport cells
from ..._native.runtime cimport Block, Task
from ..indexes.index cimport Field, Index
from ..._native.keys cimport Keys

ctypedef Py_ssize_t Int

cdef Int LOCATE, SCATTER, MATCH, SEARCH, CROWDED, BATCH
cdef uint32_t TOP_BITS

@cython.final
cdef class Sheet:
    cdef Field field
    cdef Index index
    cdef Block tickets, tallies, starts, codes, owners, marks
    cdef Int count, active, lane_count, buckets, stride, widest
    cdef double scale
    cdef uint32_t resting
    cdef int changed
    cdef bint paired

cdef class Lane(Task):
    cdef Sheet sheet
    cdef Block entries, spans, extras, extra_owners, batch, groups, grouped
    cdef Keys large, found
    cdef Int number, start, end, extra_count, batch_count, work
    cdef bint overfull

    cdef int drain(self) except -1 nogil
    cdef int run(self, Py_ssize_t part) except -1 nogil

cdef int offer(Lane lane, uint32_t a, uint32_t b) except -1 nogil
cdef int spend(Lane lane, Int work) except -1 nogil
cdef Int share(Lane lane, Int total, Int number) noexcept nogil
cdef double steps(double side, double scale) noexcept nogil
cdef int locate(Lane lane, Sheet sheet) except -1 nogil
cdef uint32_t room_after(Int far) noexcept nogil
@cython.locals(straddling=Int, total=Int, room=Int, k=Int)
cdef int tally(Lane lane, Sheet sheet) except -1 nogil
cdef int scatter(Lane lane, Sheet sheet) except -1 nogil
@cython.locals(at=Int)
cdef int match(Lane lane, Sheet sheet) except -1 nogil
cdef Int first_bucket(Sheet sheet, Int number) except -1 nogil
cdef int match_run(Lane lane, uint32_t* codes, uint32_t* owners, Int at, Int start, Int end) except -1 nogil
cdef Int group_of(uint32_t ticket) noexcept nogil
@cython.locals(at=Int, group=Int, other=Int, groups=Int)
cdef int match_crowd(Lane lane, Sheet sheet, Int start, Int end) except -1 nogil
cdef int search(Lane lane, Sheet sheet, Index index) except -1 nogil
