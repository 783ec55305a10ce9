cimport cython
from ..._native cimport Int
from ..._native.boxes cimport Box, Probe
from .cells cimport Member, Subgrid

cdef Int CELLS_A_BOX
cdef double THIN, FARTHEST, SLACK

@cython.final
cdef class Pack:
    cdef Block starts, boxes, slots

    @cython.locals(size=Int, place=Int, link=Int)
    cdef bint fill(self, Subgrid* subgrid, Member* members, Box* box) except -1

cdef Int place_of(Subgrid* subgrid, Box box) noexcept
@cython.locals(first=Int, last=Int, count=Int, columns=Int, row=Int, start=Int, end=Int, k=Int, slope=double, middle=double, spread=double)
cdef int search(Subgrid* subgrid, Probe probe, Keys found) except -1 nogil
