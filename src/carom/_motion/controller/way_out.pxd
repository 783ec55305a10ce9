cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.casts cimport box_shortcuts
from ..._geometry.penetration cimport pushout
from ..._native cimport Int, boxes, vec
from ..._native.boxes cimport Box
from ..._shapes.solid cimport Solid
from .. cimport tolerances
from ..solids cimport Solids

cdef Int MANY_SOLIDS

cdef bint find(Solids solids, double limit) except -1 nogil
@cython.locals(shape=Solid, count=Int)
cdef int merge_boxes(Solids solids, double reach) except -1 with gil
@cython.locals(in_row=bint, in_column=bint)
cdef bint adjoins(Box a, Box b, double slop) noexcept nogil
cdef int add_run(list merged, Box run, double slop) except -1
