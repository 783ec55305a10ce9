cimport cython
from ..._native cimport Int, Vec
from ..._native.runtime cimport Block

cdef bint is_linked(Store store, Int slot) except -1 nogil
cdef int start_link(Store store, Int slot) except -1
cdef int widen_span(Store store, Vec position, double angle) except -1
cdef int attach(Store store, Int slot, Int parent) except -1
cdef int detach(Store store, Int slot) except -1
cdef Int next_under(Store store, Int top, Int slot, bint descend) except -2 nogil
cdef bint descends_from(Store store, Int slot, Int top) except -1
@cython.locals(slot=Int)
cdef bint carries_fast(Store store, Int top) except -1 nogil
@cython.locals(count=Int)
cdef int renumber(Store store) except -1
