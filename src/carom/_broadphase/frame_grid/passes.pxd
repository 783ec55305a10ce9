cimport cython
from ..._native cimport Int, uint32_t

cdef Int LOCATE, SCATTER, COMPARE, MATCH, SEARCH, CROWDED, BATCH
cdef uint32_t TOP_BITS

cdef class Worker(Task):
    cdef FrameGrid grid
    cdef Index index
    cdef Block entries, spans, extras, extra_owners, batch, kinds, by_kind
    cdef Keys large, found
    cdef Int number, team_size, start, end, extra_count, batch_count, source, cursor, last, entry
    cdef uint32_t searched
    cdef bint overfull, sorted

    cdef int run(self, Py_ssize_t part) except -1 nogil
    cdef void share_among(self, Int team_size) noexcept
    cdef int start_match(self, Int source) except -1
    cdef int start_search(self, Index index, uint32_t searched, bint already_sorted) except -1
    cdef bint next_batch(self) except -1 nogil

cdef int offer(Worker worker, uint32_t a, uint32_t b) except -1 nogil
cdef Int share(Worker worker, Int total, Int number) noexcept nogil
cdef double steps(double side, double scale) noexcept nogil
cdef int locate(Worker worker, FrameGrid grid) except -1 nogil
cdef uint32_t room_after(Int far) noexcept nogil
@cython.locals(straddling=Int, total=Int, room=Int, k=Int)
cdef int tally(Worker worker, FrameGrid grid) except -1 nogil
cdef int scatter(Worker worker, FrameGrid grid) except -1 nogil
cdef int compare_all(Worker worker, FrameGrid grid) except -1 nogil
@cython.locals(entry=Int)
cdef int match(Worker worker, FrameGrid grid) except -1 nogil
@cython.locals(low=Int, high=Int, wanted=Int)
cdef Int first_bucket(Worker worker, Int number) except -1 nogil
@cython.locals(count=Int)
cdef int match_run(Worker worker, uint32_t* codes, uint32_t* owners, Int entry, Int start, Int end) except -1 nogil
cdef Int kind_of(uint32_t key, uint32_t code) noexcept nogil
@cython.locals(entry=Int, run=Int, tests=Int)
cdef int match_crowd(Worker worker, FrameGrid grid, Int start, Int end) except -1 nogil
@cython.locals(entry=Int, kind=Int, kinds=Int)
cdef int sort_by_kind(Worker worker, FrameGrid grid, Int start, Int end) except -1 nogil
cdef int search(Worker worker, FrameGrid grid) except -1 nogil
