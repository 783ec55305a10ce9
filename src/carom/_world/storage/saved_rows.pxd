cimport cython
from ..._motion.log cimport MotionLog
from ..._native cimport Int, int64_t
from .pair_set cimport PairSet

@cython.final
cdef class Page:
    cdef Int count
    cdef Block rows, extras, links, motions
    cdef list objects

@cython.final
cdef class SavedRows:
    cdef Store store
    cdef list table, ignored_version
    cdef Int count, live
    cdef int64_t next_id
    cdef bint has_movers
    cdef dict fast, ancestor_starts
    cdef MotionLog motion
    cdef PairSet ignored

    cdef int fill(self, Store store) except -1

@cython.locals(saved=SavedRows)
cdef SavedRows capture(Store store)
@cython.locals(page=Page, first=Int, k=Int)
cdef Page copy_page(Store store, Int number)
@cython.locals(page=Page)
cdef list unchanged_objects(Store store, Int number)
@cython.locals(handle=Handle, objects=list)
cdef list list_objects(Store store, Int first, Int count)
@cython.locals(handle=Handle, number=Int, leaving=list, differing=list)
cdef int restore(Store store, SavedRows saved, list released) except -1
@cython.locals(handle=Handle, page=Page, first=Int, k=Int)
cdef bint prepare(Store store, list table, Int number, list leaving, list released) except -1
cdef bint has_objects(Handle handle, list objects, Int at) except -1
@cython.locals(handle=Handle)
cdef int put_objects_back(Store store, Int first, Page page) except -1
@cython.locals(page=Page, unlisted=bint, kept=Int, slot=Int)
cdef int put_rows_back(Store store, list table, Int count) except -1
@cython.locals(refiltered=bint, differs=bint)
cdef int put_row_back(Store store, Int slot, Page page, Int k, bint new) except -1
