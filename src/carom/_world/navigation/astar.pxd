cimport cython
from ..._native cimport Int, Vec, int64_t, libm as math
from ..._native.boxes cimport Box
from .graph_rows cimport Label, Queued, Sighting, Tangent
from .wall_grid cimport WallGrid

cdef double SAME
cdef Int CROWD

@cython.final
cdef class Search:
    cdef FreeSpace space
    cdef WallGrid grid
    cdef Block labels, heap, walkers
    cdef int64_t number
    cdef Int label_count, heap_count, walker_count, reached
    cdef Box box
    cdef double longest

    cdef void begin(self) noexcept
    cdef int add_walker(self, Vec point, Int row) except -1
    cdef int run(self, Vec source) except -1
    cdef int expand(self, Int number) except -1
    @cython.locals(leads=bint, number=Int, before=Int)
    cdef int relax(self, Int parent, Tangent* tangent, double cost) except -1
    @cython.locals(low=double, high=double)
    cdef int offer_to_cells(self, Int number, Corner corner, Fan fan) except -1
    @cython.locals(index=Int)
    cdef int offer(self, Int number, Label* label, Corner corner, Fan fan, Sighting* sighting) except -1
    @cython.locals(at=Int)
    cdef int push(self, Queued item) except -1
    @cython.locals(at=Int, child=Int)
    cdef Queued pop(self) noexcept
