cimport cython
from ..._native cimport int64_t, uint64_t

@cython.locals(handle=Handle)
cdef uint64_t read_mask(mask, asker) except? 0
@cython.locals(handle=Handle, identity=object)
cdef int64_t id_of(Store store, value, name) except -2
cdef list read_ignore(Store store, ignore)
cdef tuple read_ignore_by_row(Store store, ignore, count, against)
cdef bint is_in_order(values) except -1
cdef int leave_out(QueryContext context, list ids) except -1
@cython.locals(handle=Handle)
cdef int ask_as(QueryContext context, asker) except -1
