cimport cython
from ..._native cimport Int

cdef Int PAGE_ROWS, DIRECTORY_PAGES

@cython.final
cdef class Pages:
    cdef Block marks
    cdef list table
    cdef Slots unsaved
    cdef Int count, dropped
    cdef bint objects_changed

    cdef int unsave(self, Int slot) except -1
    cdef int cover(self, Int slots) except -1
    @cython.locals(mine=list, theirs=list)
    cdef int unsave_differing(self, list table) except -1
    cdef list padded(self, list table)
    cdef Int number_at(self, Int index) except -1
    @cython.locals(directory=list)
    cdef int put(self, list table, Int number, page) except -1
    cdef int adopt(self, list table) except -1
    cdef drop_unsaved(self)

@cython.locals(directory=list)
cdef page_in(list table, Int number)
