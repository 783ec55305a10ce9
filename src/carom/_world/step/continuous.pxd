cimport cython
from ..._broadphase.indexes.hash_grid cimport HashGrid
from ..._geometry.bodies.structs cimport Body
from ..._geometry.casts.paths cimport Path
from ..._geometry.outputs cimport CastOutput
from ..._native cimport Int, Vec, int64_t, libm as math, uint32_t
from ..._native.boxes cimport Box

@cython.final
cdef class ContinuousCollision:
    cdef Store store
    cdef Scratch scratch
    cdef Vec my_velocity, their_velocity
    cdef ProxyArray swept
    cdef Index index
    cdef Keys found
    cdef dict impacts, curves, corners, met_by
    cdef list met, blocking
    cdef Block obstacles
    cdef Touching before, before_asleep

    @cython.locals(handle=Handle)
    cdef int run(self, Touching asleep, Touching awake) except -1
    cdef int index_paths(self, uint32_t wanted) except -1
    cdef Box start_box(self, Int slot) except *
    @cython.locals(corner=Vec)
    cdef Box swept_box(self, Int slot) except *
    cdef bint has_path(self, Int slot) except -1
    cdef Vec origin(self, Int slot) except *
    cdef double spin(self, Int slot) except? -9
    cdef list corners_of(self, Int slot)
    cdef ChildPath curve_of(self, Int slot)
    cdef bint is_straight(self, Int slot) except -1
    cdef bint is_still(self, Int slot) except -1
    cdef int follow(self, Int slot, uint32_t wanted) except -1
    cdef int consider(self, Int slot, Int other) except -1
    cdef bint is_known(self, int64_t first, int64_t second) except -1
    cdef double time_into(self, Int slot, list solids) except -1
    cdef int record(self, int64_t asker, int64_t struck, Int struck_slot, Int asker_slot, Vec velocity) except -1
    cdef list route_of(self, Int slot)
    @cython.locals(large=Int, small=Int, curve=ChildPath)
    cdef bint paths_meet(self, Int a, Int b) except -1
    cdef bint meet_within(self, Int a, Int b, Vec a_from, Vec a_to, Vec b_from, Vec b_to, double start, double end) except -1
    cdef CastOutput* cast_into(self, list solids, Path mine, Path theirs) except NULL
    cdef Path launch(self, Body* body, Int slot, Vec since, Vec to, double start, double end) except *
    cdef Touching join(self, Touching asleep, Touching awake)
    cdef int release(self) except -1

cdef Box dragged(Box box, Vec motion) noexcept
cdef Path rescaled(Path path, double time, double duration) noexcept
