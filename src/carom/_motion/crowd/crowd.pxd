cimport cython
from ..._native cimport Int, int32_t, int64_t, uint64_t
from ..motion_rows cimport State

cdef Int SOLIDS_A_MEMBER

cdef class Crowd(Task):
    cdef Store store
    cdef Solids solids
    cdef NearPieces near
    cdef Path path
    cdef Settings settings
    cdef Block slots, positions, places, spare, states, state_at, corners, angles
    cdef Keys contacts, corner_owners
    cdef Int count, state_count
    cdef int64_t since
    cdef bint gridded, any_fast

    @cython.locals(start=Int, end=Int, others=Int, group=Int)
    cdef int begin(self, Int count, Settings settings, int32_t* every, Int total, uint64_t layer) except -1
    cdef int fill_grid(self, double margin) except -1 nogil
    @cython.locals(kept=Int)
    cdef int drop_excluded(self, Keys pairs) except -1 nogil
    @cython.final
    cdef State* state_of(self, Int member) except NULL nogil
    cdef int take_up(self, Int member) except -1 nogil
    cdef int keep_state(self, Int member) except -1 nogil
    @cython.final
    cdef int keep_path(self, Int member) except -1 nogil
    cdef int write_poses(self, bint turning) except -1
    cdef int end(self) except -1
