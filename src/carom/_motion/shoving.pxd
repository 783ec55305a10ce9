cimport cython

from .._geometry.distance cimport gaps
from .._geometry.overlap cimport overlap
from .._geometry.bodies cimport poses
from .._geometry.casts cimport rotating
from .._geometry.minkowski cimport scene as scenes
from .._native cimport boxes, vec
from .._geometry.bodies cimport structs
from .._world.storage cimport rows
from .._geometry.minkowski cimport scratch
from .._values cimport trig
from .._world.storage.handle cimport Handle
from .controller cimport Walker

ctypedef double complex Vec
ctypedef Py_ssize_t Int

@cython.locals(slot=Int, striker=Handle, struck_by_floor=bint)
cdef bint take_strikes(Walker walker, Int floor) except -1
@cython.locals(slot=Int)
cdef int take_pushes(Walker walker, Int ridden) except -1
cdef bint shove(Walker walker, Int slot) except -1
cdef int glide_past(Walker walker, Int slot, Vec motion) except -1
cdef bint ride(Walker walker, Int slot, Vec at, double angle, Vec foot, bint displaced) except -1
cdef int stay_on_top(Walker walker, Int slot) except -1
@cython.locals(pushed=bint)
cdef bint work_free(Walker walker) except -1
@cython.locals(barred=bint)
cdef bint is_barred(Walker walker, Vec push) except -1
cdef int pass_through(Walker walker, bint dropping) except -1
cdef bint is_inside(Walker walker, Int index) except -1
@cython.locals(level=bint)
cdef int pass_beside(Walker walker, Int index) except -1
