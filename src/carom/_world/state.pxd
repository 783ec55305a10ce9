cimport cython

from .._native cimport forms, memory, rows
from .._native.forms cimport Body
from .._native.runtime cimport Block
from .._shapes.solid cimport Solid
from .handle cimport Handle
from .stepper cimport Stepper
from .store cimport Store
from .touching cimport Touching

ctypedef Py_ssize_t Int

@cython.final
cdef class State:
    cdef Store store
    cdef Int count
    cdef Block bodies, traits, extras, marks
    cdef bint has_extras
    cdef list handles, shapes, data
    cdef dict fast, strikers, legs, moves
    cdef Touching settled, lively
    cdef tuple counters

@cython.locals(handle=Handle)
cpdef State capture(Stepper stepper)
@cython.locals(handle=Handle)
cpdef restore(Stepper stepper, State state)
@cython.locals(handle=Handle)
cdef list prepare(Store store, State state, list released)
@cython.locals(handle=Handle, shape=Solid, same_owner=bint, same_filter=bint, same_body=bint)
cdef int put_back(Store store, State state, Int slot) except -1
cdef bint same_place(Body* a, Body* b, bint same_shape) noexcept
