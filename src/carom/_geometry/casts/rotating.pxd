cimport cython
from ..._native cimport Int, Vec, libm as math
from ..bodies.structs cimport Arc, Body, Scene
from ..minkowski.items cimport PiecePair
from ..outputs cimport CastOutput
from .paths cimport Path

cdef double STEPS_A_RADIAN, WHOLE_TURN

@cython.locals(turning=bint)
cdef CastOutput* cast(Scene scene, Scratch scratch, Path mine, Path theirs) except NULL nogil
cdef bint collect_between(
    Scene scene, Scratch scratch, Path mine, Path theirs, double start, double end, double arm, double most
) except -1 nogil
cdef bint first_of_pairs(Scene scene, Scratch scratch, Path mine, Path theirs, double end) except -1 nogil
cdef double gap_at(Scene scene, Scratch scratch, PiecePair* pair, Path mine, Path theirs, double time) except? -1 nogil
@cython.locals(started_touching=bint)
cdef int advance(Scene scene, Scratch scratch, PiecePair* pair, Path mine, Path theirs, double end) except -1 nogil
cdef double safe_step(Block block, Int count, Path moving, Path holder, Vec normal, double room, double time) noexcept nogil
cdef double radial_step(Scratch scratch, Path path, Vec motion, double floor, double time) except? -1 nogil
cdef double reach_from(Arc* arcs, Int count, Vec point) noexcept nogil
cdef Int describe(Scene scene, Scratch scratch, PiecePair* pair, Path mine, Path theirs) except -1 nogil
cdef void pose(Path path, Body* later, Body* body, double time) noexcept nogil
cdef Vec carry(Path path, Vec point, double time, Vec rotation) noexcept nogil
cdef double arm_of(Path path, Body* body) noexcept nogil
cdef boxes.Probe probe(Path path, Body* body) noexcept nogil
cdef bint turns(Path path, Body* body) noexcept nogil
