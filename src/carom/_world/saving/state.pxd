cimport cython

from ..._native cimport boxes, memory, vec
from ..._geometry.bodies cimport structs
from ..storage cimport rows
from ..._geometry.bodies.structs cimport Body
from ..._native.runtime cimport Block
from ..._shapes.solid cimport Solid
from ..storage.handle cimport Handle
from ..step.stepper cimport Stepper
from ..storage.store cimport Store
from ..step.touching cimport Touching

ctypedef Py_ssize_t Int

@cython.final
cdef class Membership:
    cdef list handles, shapes, data

@cython.final
cdef class State:
    cdef Store store
    cdef Int count
    cdef Membership membership
    cdef Block bodies, boxes, traits, extras, marks
    cdef bint has_extras
    cdef dict fast, fast_solids, legs, moves
    cdef Touching asleep, awake
    cdef tuple counters

@cython.locals(handle=Handle, found=Membership)
cdef Membership membership_of(Store store)
cpdef State capture(Stepper stepper)
cpdef restore(Stepper stepper, State state)
@cython.locals(moved=bint)
cdef int put_back(Store store, State state) except -1
@cython.locals(handle=Handle, shape=Solid, same=bint)
cdef int restore_membership(Store store, State state, list released) except -1
@cython.locals(handle=Handle)
cdef list prepare(Store store, Membership membership, Int count, list released)
