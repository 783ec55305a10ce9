cimport cython
from ..._native cimport Int, int32_t, int64_t

@cython.final
cdef class Members:
    cdef readonly Store store
    cdef readonly list colliders
    cdef Block slots, chosen, rotations
    cdef int64_t layout
    cdef bint all_live

    @cython.locals(handle=Handle)
    cdef int locate(self) except -1
    @cython.locals(row=int64_t)
    cdef int32_t* slots_of(self, chosen) except NULL
    cdef int32_t* live_slots_of(self, chosen) except NULL
    cpdef place(self, positions, angles, chosen, bint teleport)
    cpdef shift(self, offsets, turns, chosen)
    cdef Int count_for(self, positions, angles, chosen) except -1
    @cython.locals(count=Int, turning=bint)
    cdef Int drop_removed(self, positions, angles) except -1
    cdef int put(self, int32_t* slots, positions, angles, Int count) except -1
    @cython.locals(enabling=bint, layers=bint)
    cpdef write(self, str field, list values)
    @cython.locals(handle=Handle)
    cpdef read_poses(self, bint places)
    @cython.locals(handle=Handle, found=bytearray)
    cpdef read_switches(self, bint alive)
    @cython.locals(handle=Handle)
    cpdef read_filters(self, bint layers)

cpdef Members add_many(Store store, positions, angles, shape, shared, dict each)
cdef int check_distinct(chosen, Int count) except -1
