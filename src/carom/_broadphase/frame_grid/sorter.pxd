cimport cython
from libc.stdint cimport int64_t

from ..._native cimport boxes, libm as math, memory, num
from ..indexes cimport cells
from ..._native.runtime cimport Block
from . cimport passes
from ..proxies cimport sampling
from .passes cimport Lane, Sheet

ctypedef Py_ssize_t Int

cdef Int FEW, RELEASE_GIL
cdef double MOST_CROWDING

@cython.final
cdef class Sorter:
    cdef double fixed, fewest, most, cell, least, occupancy, crowding
    cdef Int occupied, patience, laid_out
    cdef Block room, large

    cdef int pair_up(self, Sheet sheet, list team) except -1
    cdef double first_round(self, Sheet sheet, list team) except -1
    cdef double better_cell(self, Sheet sheet) except -1
    cdef int lay_out(self, Sheet sheet) except -1
    @cython.locals(total=Int, occupied=Int, first=Int, entries=double)
    cdef double count_entries(self, Sheet sheet, list team, double cell) except -1
    @cython.locals(lane=Lane)
    cdef Int promote(self, Sheet sheet, list team) except -1

@cython.locals(lane=Lane, overfull=bint)
cdef bint any_overfull(list team) except -1
cdef bint keeps_apart(Int stride, Int buckets, Int distance) noexcept
cdef int compare_all(Sheet sheet, Lane lane) except -1
@cython.locals(lane=Lane)
cdef int run(Sheet sheet, list team, Int phase) except -1
