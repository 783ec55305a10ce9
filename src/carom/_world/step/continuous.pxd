cimport cython
from libc.stdint cimport int64_t, uint32_t

from ..._geometry.distance cimport gaps
from ..._geometry.bodies cimport poses
from ..._geometry.casts cimport rotating
from ..._geometry.casts.path cimport Path
from ..._geometry.minkowski.scene cimport Scene
from ..._broadphase.indexes.index cimport ProxyArray, Index
from ..._native.keys cimport Keys
from ..._native cimport boxes, memory, num, vec
from ..._geometry.bodies cimport structs
from ..storage cimport rows
from ..._native.boxes cimport Box
from ..._geometry.bodies.structs cimport Body
from ..._shapes cimport solid
from ..._values cimport trig
from ..storage cimport filter_groups
from . cimport touching
from ..storage.handle cimport Handle
from ..storage.store cimport Store
from .touching cimport Touching

ctypedef double complex Vec
ctypedef Py_ssize_t Int

@cython.final
cdef class ContinuousCollision:
    cdef Store store
    cdef Scene scene
    cdef ProxyArray swept
    cdef Index index
    cdef Keys found
    cdef dict impacts
    cdef list met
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
    cdef list legs_of(self, Int slot)
    cdef bint is_still(self, Int slot) except -1
    cdef int follow(self, Int slot, uint32_t wanted) except -1
    cdef int consider(self, Int slot, Int other) except -1
    cdef int record(self, int64_t asker, int64_t struck, Int struck_slot, Int asker_slot, Path path) except -1
    cdef list corners(self, Int slot)
    @cython.locals(large=Int, small=Int)
    cdef bint paths_meet(self, Int a, Int b) except -1
    cdef bint meet_within(self, Int a, Int b, Vec a_from, Vec a_to, Vec b_from, Vec b_to, double start, double end) except -1
    cdef int launch(self, Body* body, Path path, Int slot, Vec position, Vec to, double start, double end) except -1
    cdef Touching join(self, Touching asleep, Touching awake)

cdef Box dragged(Box box, Vec motion) noexcept
cdef void rescale(Path path, double time, double duration) noexcept
cdef double length_of(list corners) except -1
cdef list timed(list corners)
@cython.locals(began=double, ended=double, start=Vec, end=Vec)
cdef Vec place_at(list path, Int leg, double time) except *
