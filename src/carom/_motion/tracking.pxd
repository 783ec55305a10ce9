cimport cython
from .._geometry.bodies.structs cimport Body, Geometry
from .._native cimport Int, Vec, int64_t, libm as math
from .._native.boxes cimport Box
from .motion_rows cimport ContactRow, History, State, Waypoint

cdef double WRAP, LONGEST_START, START

cdef State* state_for_write(Store store, Int slot) except NULL
cdef void place(State* state, Body* body, double angle, int64_t clock, int64_t next_id) noexcept nogil
cdef void measure(State* state, Body* body, double angle) noexcept nogil
cdef void note_free(Store store, State* state, Body* body) noexcept nogil
cdef Vec inner_point(Geometry* geometry) noexcept nogil
cdef Box bounds_of(Geometry* geometry, Vec rotation) noexcept nogil
cdef int note_placed(Store store, Int slot) except -1
cdef History* note_altered(Store store, Int slot) except NULL
cdef int note_reshape(Store store, Int slot, former) except -1
cdef int note_move(Store store, Int slot, Vec position, double angle, bint driven) except -1
cdef Waypoint* add_waypoint(History* history, Vec position, double angle, int64_t clock) noexcept
cdef double surprise(double step, double pace, double size) noexcept
cdef double swing(Body* body, double start, double end) noexcept nogil
cdef bint is_driven(Store store, Int slot) except -1 nogil
cdef bint has_mover(Store store, Int slot) except -1 nogil
cdef bint is_member(Store store, motion_rows.Membership crowd, Int slot) noexcept nogil
cdef bint has_moved(Store store, Int slot, int64_t since) except -1 nogil
cdef bint was_altered(Store store, Int slot, int64_t since) except -1 nogil
cdef Waypoint* start_of(Store store, Int slot, int64_t since) except NULL nogil
cdef paths.Path sweep_of(Store store, Int slot, int64_t since) noexcept nogil
cdef Box swept_box(Store store, Int slot, int64_t since) noexcept nogil
cdef bint is_swept(Store store, Int slot, int64_t since, double size) except -1 nogil
cdef bint may_have_crossed(Store store, Int slot, int64_t since, Body* body, Vec motion) except -1 nogil
cdef Int floor_of(Store store, State* state) except -2 nogil
cdef int end_move(Store store) except -1
cdef bint is_current(Store store, ContactRow* row) except -1
cdef bint was_enabled(Store store, Int slot, int64_t after) except -1
@cython.locals(size=Int, place=Int)
cdef int merge_contacts(Store store) except -1
