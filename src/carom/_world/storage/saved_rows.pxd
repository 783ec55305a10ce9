cimport cython
from ..._geometry.bodies cimport structs
from ..._native cimport Int, boxes, int64_t, memory, vec
from ..._native.runtime cimport Block
from ..._shapes.solid cimport Solid
from . cimport changes, ignoring, rows
from .handle cimport Handle
from .motion_log cimport MotionLog
from .pair_set cimport PairSet
from .store cimport Store

@cython.final
cdef class Membership:
    cdef list handles, shapes, data

@cython.final
cdef class SavedRows:
    cdef Store store
    cdef Int count
    cdef Membership membership
    cdef Block bodies, boxes, traits, extras, marks
    cdef bint has_extras
    cdef dict fast
    cdef MotionLog motion
    cdef PairSet ignored
    cdef int64_t next_id

@cython.locals(handle=Handle, found=Membership)
cdef Membership membership_of(Store store)
cdef SavedRows capture(Store store)
cdef int restore(Store store, SavedRows saved, list released) except -1
@cython.locals(moved=bint)
cdef int put_back(Store store, SavedRows saved) except -1
@cython.locals(handle=Handle, shape=Solid, same=bint)
cdef int restore_membership(Store store, SavedRows saved, list released) except -1
@cython.locals(handle=Handle)
cdef list prepare(Store store, Membership membership, Int count, list released)
