cimport cython
from ..._native cimport Int, Vec, int32_t, int64_t, libm as math
from .graph_rows cimport Beam, Cell, Run
from .walls cimport Wall

cdef double CELLS_PER_WALL

@cython.final
cdef class WallGrid:
    cdef Block walls, cells, entries
    cdef Wall* wall_rows
    cdef Cell* cell_rows
    cdef Slots listed, near
    cdef int64_t clock, stamp, laid_out
    cdef Vec origin
    cdef double size, inverse
    cdef Int columns, rows, entry_count, spare_entry, blocker

    @cython.locals(left=double, right=double, top=double, bottom=double)
    cdef int lay_out(self, list points, double least_size) except -1
    cdef Cell* cell(self, Int index) noexcept
    cdef Wall* new_wall(self, Int index) except NULL
    cdef Wall* wall(self, Int index) noexcept
    cdef Wall* near_wall(self, Int index) noexcept
    cdef bint holds(self, Vec point) noexcept
    cdef Int cell_at(self, Vec point) noexcept
    cdef bint is_at_border(self, Int index) noexcept
    cdef Vec middle_of(self, Int index) noexcept
    cdef Beam beam(self, Vec origin, Vec ahead, double length, double pad, double slope) noexcept
    cdef Run rows_of(self, Beam beam) noexcept
    @cython.locals(start=double, end=double)
    cdef Run columns_of(self, Beam beam, Int row) noexcept
    @cython.locals(row=Int, column=Int)
    cdef int32_t* cover(self, Beam beam) except NULL
    cdef int32_t* cover_wall(self, Int index) except NULL
    cdef int insert(self, Int index) except -1
    cdef int remove(self, Int index) except -1
    cdef int32_t* gather(self, Beam beam) except NULL
    cdef int32_t* gather_around(self, Vec point, double reach) except NULL
    cdef void begin_gathering(self) noexcept
    cdef int gather_cell(self, Int index) except -1
    cdef bint is_covered(self, Vec point, double slop) except -1
    cdef bint is_free(self, Vec point) except -1
    cdef Int cast(self, Vec origin, Vec ahead, double length, double slop) except -2
    cdef bint is_clear(self, Vec origin, Vec ahead, double length) except -1
    cdef bint is_clear_between(self, Vec start, Vec end) except -1

cdef double slop_along(Vec origin, double length) noexcept
cdef tuple bulk_of(list values)
cdef Int clamped(double at, Int count) noexcept
cdef Run run_of(double origin, double ahead, Beam beam, double start, double end, Int count) noexcept
