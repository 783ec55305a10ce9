cimport cython
from .._native cimport Int, Vec

cdef double MOST_TURN

@cython.final
cdef class Workspace:
    cdef Store store
    cdef Solids solids
    cdef NearPieces near
    cdef Path path
    cdef Chain chain
    cdef Block slots, positions, angles, spare

    cdef int prepare(self, Int slot) except -1
    cdef int begin(self, Int slot, Settings settings, Vec position) except -1
    @cython.locals(jams_hold=bint)
    cdef move(self, Int slot, identity, Settings settings, Vec motion, double turn, bint drop, bint commit)
    @cython.locals(path=Path, jams_hold=bint, paths=list)
    cdef move_with_others(self, Int slot, identity, Settings settings, Vec motion, double turn, bint drop, bint commit)
    cdef bint do_jams_hold(self, Path path) except -1
    cdef int write_other(self, Path path) except -1
    cdef int write_state(self, Path path) except -1
    cdef int write_contacts(self, Path path) except -1
    cdef int end_move(self, Int slot, identity, Settings settings, made, bint jams_hold) except -1
    @cython.locals(afresh=bint)
    cdef bint fits(self, Int slot, Settings settings, Solid shape, Vec position) except -1
    cdef separate(self, Int slot, Settings settings)

cdef int register(Store store, Int slot, Settings settings) except -1
cdef double check_turn(double turn, str name) except? -1
cdef int check_range(Vec position) except -1 with gil
