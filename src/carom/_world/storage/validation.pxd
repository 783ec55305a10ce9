cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._motion cimport motion_rows, tracking
from ..._native cimport Int, boxes, int64_t, memory, num, vec
from . cimport pages, rows
from .handle cimport Handle
from .saved_rows cimport Page
from .store cimport Store

@cython.locals(last_id=int64_t)
cpdef validate(Store store)
cdef int require(bint holds, str rule, Int slot) except -1
cdef set slots_in(Store store, int mark)
@cython.locals(covered=bint, plain=bint)
cdef int validate_row(Store store, Int slot, Handle handle) except -1
cdef int validate_link(Store store, Int slot) except -1
cdef int validate_motion(Store store, Int slot) except -1
@cython.locals(page=Page, same=bint)
cdef int validate_saved(Store store, Int slot) except -1
