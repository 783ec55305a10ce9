cimport cython
from libc.stdint cimport int64_t, uint32_t

from ..._geometry.bodies cimport poses
from ..._broadphase.indexes.index cimport ProxyArray, Index
from ..._native.keys cimport Slots
from ..._native cimport boxes, memory, num, vec
from ..._geometry.bodies cimport structs
from . cimport rows
from ..._geometry.bodies.structs cimport Body
from ..._native.runtime cimport Block, Flag
from ..._values cimport trig
from .filter_groups cimport FilterGroups

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef Int MOST_RESCANS

@cython.final
cdef class Store:
    cdef ProxyArray proxies
    cdef Index index
    cdef Block bodies, traits, extras, marks
    cdef FilterGroups groups
    cdef Slots stale, moved, changed, waiting
    cdef readonly list handles
    cdef dict fast, fast_solids, legs
    cdef readonly dict moves
    cdef Int capacity, deferred, rescans
    cdef readonly Int live
    cdef int64_t next_id, layout, clock, step_clock, move_clock, expiry
    cdef uint32_t deferred_groups, moving_groups
    cdef bint has_extras, has_movers, has_surfaces, undecided, membership_changed
    cdef Flag busy
    cdef readonly object world
    cdef object context, stepper, membership

    cdef int enter(self) except -1
    cdef void leave(self) noexcept
    cdef int reserve(self, Int count) except -1
    cdef int need_extras(self) except -1
    cdef Int slot_of(self, int64_t identity) except -2 nogil
    cdef int invalidate(self, Int slot) except -1 nogil
    cdef int touch(self, Int slot) except -1 nogil
    cdef int alter(self, Int slot) except -1 nogil
    cdef int note_last_move(self, Int slot, bint driven) except -1
    cdef int move(self, Int slot, Vec position, double angle, bint driven) except -1
    cdef int refit(self, Int slot) except -1 nogil
    cdef int restart(self, Int slot) except -1
    cdef int switch(self, Int slot, int flag, bint on) except -1
    cdef Vec travel(self, Int slot, Vec point) noexcept
    cdef int regroup(self, Int slot) except -1
    cdef int catch_up(self, uint32_t wanted) except -1
    @cython.locals(start=Int, kept=Int, updated=Int, left=uint32_t)
    cdef int sync(self, int skipped_mark, uint32_t skipped_groups) except -1
    cdef int use_index(self, Index index) except -1
    cdef int relist(self) except -1
    cdef int vacate(self, Int start) except -1

cdef Vec travel_of(Body* body, Vec start_position, double start_angle, Vec point) noexcept nogil
