cimport cython
from .._geometry.bodies cimport poses, structs
from .._geometry.distance cimport gaps
from .._geometry.scratch cimport Scratch
from .._native cimport Int, memory, num, runtime, uint64_t, vec
from .._native.keys cimport Keys
from .._world.step cimport touching
from .._world.step.touching cimport Touching
from .._world.storage cimport rows
from .._world.storage.store cimport Store
from . cimport motion_rows, tolerances, tracking
from .motion_rows cimport ContactRow

@cython.final
cdef class MoveEvents:
    cdef Store store
    cdef Scratch scratch
    cdef Keys held, doubtful
    cdef dict order

    @cython.locals(met=bint, new=bint, sure=bint, j=Int)
    cdef Touching find(self, Touching before_asleep, Touching before, Touching asleep, Touching awake)
    cdef bint is_pressed(self, ContactRow* row) except -1
    @cython.locals(count=Int)
    cdef int tidy(self, Keys keys) except -1
    cdef bint touches(self, uint64_t key) except -1
    cdef int remember(self) except -1
