cimport cython
from .._native cimport Int, Vec, int64_t
from .._world.storage.store cimport Store
from .motion_rows cimport State

@cython.final
cdef class Chain:
    cdef Solids solids
    cdef Store store
    cdef Path scratch
    cdef Int own, refusals
    cdef object own_settings
    cdef dict paths, jams
    cdef set fixed, in_jams
    cdef list journal
    cdef int64_t edits
    cdef bint committing

    cdef bint is_needed(self, Path path, Vec motion) except -1
    @cython.locals(path=Path, own=Path)
    cdef Path run(self, Int slot, Settings settings, Vec motion, double turn, bint drop, bint committing)
    cdef int turn(self, Path path, double turn) except -1
    cdef int clear(self) except -1
    cdef int forget_jams(self) except -1
    cdef int note_jam(self, Int slot, Vec motion, jam) except -1
    @cython.locals(settings=Settings)
    cdef Settings settings_of(self, Int slot)
    @cython.locals(path=Path)
    cdef State* state_of(self, Int slot) except NULL
    cdef Vec position_of(self, Int slot) except *
    cdef Int floor_of(self, Int slot) except -2
    cdef int aim(self, Path path, Int slot) except -1
    @cython.locals(path=Path)
    cdef Path attempt(self, Int slot, Vec motion, int cause, bint drop, Int carrier, list passed, list asked)
    cdef bint is_behind(self, Int slot, bint pushes) except -1
    cdef bint is_in_the_way(self, Int rider, Vec motion) except -1
    cdef list riders_of(self, Int slot)
    cdef list neighbours_behind(self, Int slot, Vec motion)
    cdef bint is_clear_of(self, Int slot, list others) except -1
    @cython.locals(path=Path)
    cdef int leave_behind(self, Int rider) except -1
    @cython.locals(tried=Path)
    cdef int keep(self, Path path, list pushes) except -1
    @cython.locals(path=Path)
    cdef int list_contacts(self, Path last) except -1
    cdef int note(self, Int slot) except -1
    cdef int put(self, Int slot, Vec position) except -1
    cdef int fix(self, Int slot, bint fixed) except -1
    cdef int set_fixed(self, Int slot, bint fixed) except -1
    cdef int hold(self, list slots, list positions, bint fixed) except -1
    cdef int go_back(self, Int mark) except -1
