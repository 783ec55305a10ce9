cimport cython
from .._geometry.bodies.structs cimport Body
from .._native cimport Int, Vec
from .motion_rows cimport HitRow, State

@cython.final
cdef class Path:
    cdef Block rows, corners, spins, hits, request_row
    cdef Keys contacts, dropped
    cdef State* state
    cdef HitRow* request
    cdef Int slot, corner_count, hit_count, floor, request_index
    cdef Vec start, end, foot, carried, blocker, request_position, request_motion, asked, gain, conveyed
    cdef double reach_down, angle, turn, turned
    cdef bint displaced, grounded, cornered
    cdef int request_cause
    cdef Path earlier

    cdef inline void reset(self, Int slot, Vec start, double angle) noexcept nogil
    cdef int go(self, Body* body, Vec motion) except -1 nogil
    cdef int swing(self, Body* body, Vec motion, double turned) except -1 nogil
    cdef int add_segment(self, Vec start, double spin) except -1 nogil
    cdef double spin(self, Int index) noexcept nogil
    cdef void go_back(self, Body* body, Vec position, Int corner_count) noexcept nogil
    cdef Vec corner(self, Int index) noexcept nogil
    cdef inline HitRow* add_hit(self, Int slot, int kind, Vec normal, Vec point) except NULL nogil
    @cython.locals(k=Int)
    cdef int insert_hit(self, Int index, HitRow* hit) except -1
    @cython.locals(k=Int)
    cdef int remove_hit(self, Int index) except -1 nogil
    @cython.locals(k=Int)
    cdef int add_contact(self, Int slot, int kind) except -1 nogil
    cdef list list_corners(self)
