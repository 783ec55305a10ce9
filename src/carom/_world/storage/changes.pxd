cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, int32_t, uint64_t

cdef Int CHUNK

cdef checked(view, name, Int width)
cdef int invalidate(Store store, Int slot) except -1
cdef int touch(Store store, Int slot, Body* body) except -1
cdef int alter(Store store, Int slot) except -1
cdef int alter_solid(Store store, Int slot) except -1
cdef bint write_pose(Store store, Int slot, Body* body, Vec position, double angle, bint driven) except -1
cdef int move(Store store, Int slot, Vec position, double angle, bint driven) except -1
cdef int follow_plan(Store store, bint driven) except -1
cdef int move_locally(Store store, Int slot, Vec position, double angle) except -1
cpdef int place_children(Store store) except -1
@cython.locals(start=Int, plain=int, mark=int, angle=double)
cdef int move_many(Store store, int32_t* slots, double* places, double* angles, Int count, bint turning, Block room, bint driven) except -1
cdef int refit(Store store, Int slot) except -1
cdef int restart(Store store, Int slot) except -1
cdef int jump(Store store, Int slot) except -1
cdef int teleport(Store store, Int slot) except -1
@cython.locals(slot=Int)
cdef int teleport_family(Store store, Int top) except -1
cdef int teleport_many(Store store, int32_t* slots, Int count) except -1
cdef int restart_alone(Store store, Int top) except -1
cdef bint has_moved(Store store, Int slot) except -1
cdef list ancestor_poses(Store store, Int slot, bint now)
@cython.locals(above=Int)
cdef int note_ancestors(Store store, Int slot, bint afresh) except -1
@cython.locals(slot=Int, state=int, switched=bint)
cdef int enable_family(Store store, Int top, bint on) except -1
cdef int start_afresh(Store store, Int slot, bint enabled) except -1
cdef int switch(Store store, Int slot, int flag, bint on) except -1
cdef int refilter(Store store, Int slot, uint64_t layer, uint64_t mask) except -1
@cython.locals(static=bint, sensor=bint)
cdef int regroup(Store store, Int slot) except -1
cdef int note_group(Store store, Int slot) except -1
cdef int relist(Store store) except -1
cdef int vacate(Store store, Int start) except -1
cdef int mark_slots(Store store, Slots slots, int cleared, int added) except -1
@cython.locals(mark=int)
cdef int mark_pairs(Store store, Keys pairs, bint asleep) except -1
cdef int note_paired(Store store) except -1
cdef int put_off(Store store, Int slot) except -1
cdef note_step(Store store)
cdef Vec travel_of(Body* body, Vec position, double angle, Vec point) noexcept nogil
