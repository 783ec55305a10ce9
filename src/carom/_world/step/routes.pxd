cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.bodies.structs cimport Body
from ..._geometry.casts cimport paths
from ..._geometry.casts.paths cimport Path
from ..._native cimport Int, Vec, boxes, num, vec
from ..._native.boxes cimport Box
from ..._values cimport trig
from ..storage cimport changes, rows
from ..storage.store cimport Store

cdef double STRETCH_TURN
cdef Int MOST_STRETCHES

@cython.final
cdef class Joint:
    cdef Vec start, motion
    cdef double angle, turn

@cython.final
cdef class ChildPath:
    cdef list corners, root, joints
    cdef Int pivot, stretches
    cdef double reach

    cdef list times(self)
    @cython.locals(corner=Vec)
    cdef Box swept_box(self) except *
    @cython.locals(joint=Joint, leg=Int)
    cdef Vec position_at(self, double time, Int count) except *
    @cython.locals(joint=Joint)
    cdef double angle_at(self, double time, Int count) except? -9
    @cython.locals(joint=Joint, pivot=Vec)
    cdef Path launch(self, Body* body, double start, double end) except *
    @cython.locals(joint=Joint)
    cdef double length(self) except -1

cdef list even_times(Int parts)
cdef Int stretches_for(double turn) noexcept
@cython.locals(path=ChildPath, joint=Joint, rigid=bint, turned=double, swing=double, starts=list, ends=list)
cdef ChildPath child_path(Store store, Int slot)
@cython.locals(joint=Joint, turn=double)
cdef Joint joint_of(list starts, list ends, Int k)
cdef double length_of(list corners) except -1
cdef list timed(list corners)
@cython.locals(began=double, ended=double, start=Vec, end=Vec)
cdef Vec place_at(list path, Int leg, double time) except *
