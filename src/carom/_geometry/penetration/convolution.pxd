cimport cython
from ..._native cimport Int, Vec, libm as math
from ..bodies.structs cimport Arc, Body

cdef double MOST_EDGE_PAIRS, CLEAR_SLOPS, PARALLEL

@cython.locals(is_ring=bint)
cdef Int corners_of(Body* body) noexcept nogil
@cython.locals(i=Int, j=Int, witness=Int, crossings=int, depth=double, runner_up=double, run=double)
cdef bint push(Scratch scratch, Body* a, Body* b, double slop) except -1 nogil
@cython.locals(step=Int, index=Int, k=Int)
cdef void place(Body* body, Arc* arcs, Int first, Int count) noexcept nogil
@cython.locals(faces=bint, i=Int, j=Int)
cdef Int convolve(Arc* arcs, Int corners, Int m, Int edges, Int n, double sign, Int end) noexcept nogil
cdef double meeting(Arc* arcs, Int i, Int j, double reach, double clear) noexcept nogil
@cython.locals(kept=Int)
cdef Int keep_nearer(Arc* arcs, Int first, Int end, double limit) noexcept nogil
@cython.locals(i=Int, j=Int, k=Int)
cdef Int crossing_edges(Arc* arcs, Int m, Int n, Vec move, double clear, Int witness) noexcept nogil
