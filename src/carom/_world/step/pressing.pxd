cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.distance cimport gaps
from ..._geometry.scratch cimport Scratch
from ..._native cimport Int, int64_t, memory, num, runtime, uint64_t, vec
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block
from ..storage cimport contact_rows, rows
from ..storage.store cimport Store
from . cimport touching
from .touching cimport Touching

cdef double TOUCH_SLOPS

@cython.final
cdef class Pressing:
    cdef Store store
    cdef Scratch scratch
    cdef Keys held, doubtful, glanced
    cdef Block spare

    @cython.locals(jumped=bint, j=Int)
    cdef Touching find(self, Touching asleep, Touching awake)
    @cython.locals(count=Int)
    cdef int tidy(self, Keys keys) except -1
    cdef bint touches(self, uint64_t key) except -1
    cdef int remember(self) except -1

cdef Int slot_of(Store store, int64_t identity, Int guess) except -2
cdef bint can_pair(Store store, Int a, Int b) except -1
cdef bint has_jumped(Store store, Int slot, int64_t clock) except -1
