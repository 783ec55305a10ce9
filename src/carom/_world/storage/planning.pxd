cimport cython
from ..._native cimport Int, Vec, int32_t
from .rows cimport Placement

cdef Placement* standing(Store store, Int index, Int slot) except NULL
cdef Placement* append(Store store, Int slot) except NULL
cdef Placement* start(Store store, Int slot) except NULL
cdef void set_pose(Placement* placed, Vec position, double angle) noexcept
cdef Vec mirrored(Vec offset, int mirror) noexcept
cdef double handed(double angle, int mirror) noexcept
cdef int to_world(Store store, Placement* child, Placement* parent) except -1
cdef int to_local(Store store, Placement* child, Placement* parent) except -1
cdef int check_angle(Store store, Placement* child, double angle) except -1
cdef int set_scale(Store store, Placement* placed, double scale) except -1
@cython.locals(slot=Int, row=Int)
cdef int append_children(Store store, Int index, double* places, double* angles, bint turning) except -1
@cython.locals(index=Int)
cdef int append_descendants(Store store, double* places, double* angles, bint turning) except -1
cdef int finish(Store store) except -1
@cython.locals(moved=bint, turned=bint)
cdef int append_move(Store store, Int slot, Vec position, double angle) except -1
cdef int plan_move(Store store, Int slot, Vec position, double angle) except -1
cdef int plan_local_move(Store store, Int slot, Vec position, double angle) except -1
cdef int plan_unplaced(Store store) except -1
@cython.locals(above=Int)
cdef bint is_topmost(Store store, Int slot) except -1
@cython.locals(angle=double)
cdef int plan_many(Store store, int32_t* slots, double* places, double* angles, Int count, bint turning) except -1
