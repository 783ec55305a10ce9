cimport cython
from ..._native cimport Vec
from ..bodies.structs cimport Body, Scene
from ..minkowski.items cimport PiecePair

cdef int MANY_NODES, CLIMBS, SWELLS

@cython.locals(found=bint)
cdef bint load(Scene scene, Scratch scratch, PiecePair* pair, Vec move, double slop) except -1 nogil
cdef bint free_point(Scratch scratch, Body* body, Body* other, double slop) except -1 nogil
cdef bint is_large(Body* body) noexcept nogil
cdef bint load_one(Scratch scratch, PiecePair* pair, Body* other, Vec move, double slop) except -1 nogil
cdef bint load_two(Scratch scratch, Body* body, Body* other, Vec move, double slop) except -1 nogil
cdef double inscribe(Scratch scratch, Body* body, Vec point) except? -1 nogil
cdef double clearance(Scratch scratch, Body* body, Vec point) except? -1 nogil
