cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.bodies.structs cimport Body
from ..._geometry.casts cimport box_shortcuts, linear
from ..._geometry.overlap cimport overlap
from ..._geometry.penetration cimport pushout
from ..._native cimport Int, Vec, boxes, vec
from ..._native.boxes cimport Box
from ..._shapes.solid cimport Solid
from ..storage cimport rows
from . cimport moving_solids
from .controller cimport CharacterController

cdef Int MANY_SOLIDS, MOST_SOLIDS

cdef Vec core_of(Body* body) noexcept nogil
@cython.locals(crushed=bint, sinks=bint, buried=bint, covered=bint)
cdef bint work_free(CharacterController mover, Vec core, bint known) except -1 nogil
@cython.locals(barred=bint)
cdef bint is_barred(CharacterController mover, Vec push) except -1 nogil
cdef bint is_buried(CharacterController mover, Vec point) except -1 nogil
@cython.locals(inside=bint, counts=bint, count=Int)
cdef bint crosses(CharacterController mover, Vec start, Vec motion, bint only_static) except -1 nogil
cdef Int keep(CharacterController mover, Int index, Int count) except -1 nogil
cdef bint find_way_out(CharacterController mover) except -1 nogil
@cython.locals(shape=Solid, count=Int)
cdef int push_out_of_merged(CharacterController mover, double reach) except -2 with gil
@cython.locals(in_row=bint, in_column=bint)
cdef bint adjoins(Box a, Box b, double slop) noexcept nogil
cdef int add_run(list merged, Box run, double slop) except -1
