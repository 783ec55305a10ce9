cimport cython
from ..._native cimport Int, int64_t, uint32_t
from .rows cimport Traits

cdef Int MOST_RESCANS

@cython.final
cdef class Store:
    cdef readonly object world
    cdef object collider_type, place_children
    cdef Flag busy
    cdef ProxyArray proxies
    cdef BroadPhase broad_phase
    cdef Block bodies, traits, extras, marks, links, plan, motions, spare
    cdef readonly list handles
    cdef dict fast, variants, ancestor_starts
    cdef Int capacity, deferred, rescans, planned
    cdef readonly Int live
    cdef int64_t next_id, layout, edits
    cdef double span
    cdef Slots stale, moved, changed, unplaced
    cdef readonly MotionLog motion
    cdef PairSet ignored
    cdef StaticLog static_log
    cdef Pages pages
    cdef uint32_t deferred_groups, moving_groups
    cdef bint has_extras, has_movers, has_surfaces, has_exclusions, has_links

    cdef int enter(self) except -1
    cdef int enter_as_it_is(self) except -1
    cdef void leave(self) noexcept
    cdef int reserve(self, Int count) except -1
    cdef Traits* row_for_write(self, Int slot) except NULL
    cdef int need_extras(self) except -1
    cdef int reset_extra(self, Int slot) except -1
    cdef int need_links(self) except -1
    cdef Int slot_of(self, int64_t identity) except -2 nogil
    cdef bint is_static_solid(self, Int slot) except -1
    cdef bint excludes(self, Int a, Int b) except -1 nogil
    cdef Int slot_near(self, int64_t identity, Int guess) except -2 nogil
    cdef bint can_pair(self, Int a, Int b) except -1 nogil
    cdef int need_movers(self) except -1
    cdef int choose_index(self, choice) except -1
    cdef int resolve_auto_index(self) except -1
    cdef int begin_search(self, Slots changed, int mark, Int moving) except -1
    cdef int catch_up(self, uint32_t wanted) except -1
    @cython.locals(start=Int, kept=Int, updated=Int, left=uint32_t)
    cdef int sync(self, int skipped_mark, uint32_t skipped_groups) except -1
