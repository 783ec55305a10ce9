cimport cython
from libc.stdint cimport int64_t, uint32_t

from ..._geometry.bodies cimport poses
from ..._broadphase.indexes.index cimport Field, Index
from ..._native.keys cimport Slots
from ..._native cimport boxes, memory, num, vec
from ..._geometry.bodies cimport structs
from . cimport rows
from ..._geometry.bodies.structs cimport Body
from ..._native.runtime cimport Block, Flag
from ..._values cimport trig
from .filter_groups cimport Shelves

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef Int MOST_RESCANS

@cython.final
cdef class Store:
    cdef Field field
    cdef Index index
    cdef Block bodies, traits, extras, marks
    cdef Shelves shelves
    cdef Slots stale, moved, pathed, waiting
    cdef readonly list handles
    cdef dict fast, strikers, legs
    cdef readonly dict moves
    cdef Int capacity, deferred, rescans
    cdef readonly Int live
    cdef int64_t next_id, layout, clock, step_clock, move_clock, expiry
    cdef uint32_t deferred_shelves, stroked
    cdef bint has_extras, has_movers, has_surfaces, undecided, recast
    cdef Flag busy
    cdef readonly object world
    cdef object searcher, stepper, cast

    cdef int enter(self) except -1
    cdef void leave(self) noexcept
    cdef int reserve(self, Int count) except -1
    cdef int need_extras(self) except -1
    cdef Int slot_of(self, int64_t identity) except -2 nogil
    cdef int unsettle(self, Int slot) except -1 nogil
    cdef int touch(self, Int slot) except -1 nogil
    cdef int alter(self, Int slot) except -1 nogil
    cdef int stroke(self, Int slot, bint driven) except -1
    cdef int move(self, Int slot, Vec at, double angle, bint driven) except -1
    cdef int refit(self, Int slot) except -1 nogil
    cdef int restart(self, Int slot) except -1
    cdef int switch(self, Int slot, int flag, bint on) except -1
    cdef Vec travel(self, Int slot, Vec point) noexcept
    cdef int reshelve(self, Int slot) except -1
    cdef int catch_up(self, uint32_t wanted) except -1
    @cython.locals(start=Int, kept=Int, updated=Int, left=uint32_t)
    cdef int sync(self, int skipped_mark, uint32_t skipped_shelves) except -1
    cdef int use_index(self, Index index) except -1
    cdef int relist(self) except -1
    cdef int vacate(self, Int start) except -1

cdef Vec travel_of(Body* body, Vec from_at, double from_angle, Vec point) noexcept nogil
