cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._geometry.outputs cimport PenetrationOutput
from ..._native cimport Int, uint64_t

cdef Int CHUNK, AHEAD, PAIRS_A_THREAD, CIRCLES_A_PAIR, SAMPLES

cdef class ContactTask(Task):
    cdef Scratch scratch
    cdef tuple views
    cdef Block room
    cdef Body* bodies
    cdef uint64_t* keys
    cdef (double*) normals, depths, points
    cdef Int count, number, share

    cdef int read(self, Store store, Keys pairs) except -1
    cdef int run(self, Py_ssize_t part) except -1 nogil
    @cython.locals(count=Int)
    cdef Int solve_circles(self, Int start, Int end) except -1 nogil
    @cython.locals(kind=Int, item=Int, k=Int)
    cdef int solve_by_kind(self, Int count) except -1 nogil
    cdef void write(self, Int k, PenetrationOutput* found) noexcept nogil

@cython.locals(task=ContactTask)
cdef int solve(Store store, Keys pairs, Scratch scratch, tuple views, Int threads) except -1
@cython.locals(others=Int)
cdef Int work_of(Store store, Keys pairs) except -1
