cimport cython
from .._native cimport int64_t

cdef class MoverCore:
    cdef Handle _handle
    cdef Workspace _workspace
    cdef Settings _initial, _settings
    cdef object _id
    cdef int64_t _serial

    @cython.final
    cdef bint _is_set_up(self) except -1
    cpdef _start(self, Handle handle, Settings settings, bint new)
    @cython.final
    cdef Settings _current(self)
    cpdef _assign(self, Settings settings)
    @cython.locals(dropping=bint)
    @cython.final
    cdef _move(self, asked, angle, drop, bint commit)
