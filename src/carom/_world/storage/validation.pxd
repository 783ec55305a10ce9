cimport cython
from ..._native cimport Int, int64_t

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
