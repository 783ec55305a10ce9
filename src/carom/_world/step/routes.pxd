cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._geometry.casts.paths cimport Path
from ..._native cimport Int, Vec
from ..._native.boxes cimport Box

cdef double STRETCH_TURN
cdef Int MOST_STRETCHES

@cython.final
cdef class ChildPath:
    cdef ChildPath parent, pivot
    cdef Vec first, last, offset, motion
    cdef double angle, last_angle, turn, swing, bulge, reach
    cdef bint fixed, rigid
    cdef list corners, root

    cdef int join(self, ChildPath parent) except -1
    cdef int hang_from(self, ChildPath parent) except -1
    cdef list times(self)
    @cython.locals(corner=Vec, start=Vec, end=Vec)
    cdef Box swept_box(self) except *
    @cython.locals(path=ChildPath, segment=Int, offset=Vec)
    cdef Vec position_at(self, double time) except *
    @cython.locals(pivot=Vec)
    cdef Path launch(self, Body* body, double start, double end) except *
    cdef double length(self) except -1

cdef list even_times(Int parts)
cdef Int stretches_for(double turn) noexcept
@cython.locals(path=ChildPath, parent=ChildPath, ends=list)
cdef ChildPath child_path(Store store, Int slot, dict known)
@cython.locals(above=Int)
cdef ChildPath path_of(Store store, Int slot, dict known)
@cython.locals(path=ChildPath)
cdef ChildPath root_path(tuple start, tuple end, list corners)
cdef double length_of(list corners) except -1
cdef list timed(list corners)
@cython.locals(began=double, ended=double, start=Vec, end=Vec)
cdef Vec place_at(list path, Int segment, double time) except *
