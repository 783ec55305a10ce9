cimport cython
from ..._native cimport Int
from ..._native.boxes cimport Box

cdef Int MANY_SOLIDS

cdef bint find(Solids solids, double limit) except -1 nogil
@cython.locals(shape=Solid, count=Int)
cdef int merge_boxes(Solids solids, double reach) except -1 with gil
@cython.locals(in_row=bint, in_column=bint)
cdef bint adjoins(Box a, Box b, double slop) noexcept nogil
cdef int add_run(list merged, Box run, double slop) except -1
