cimport cython
from ..._native cimport Int, Vec, libm as math
from .graph_rows cimport Beam, Sighting

cdef double WEDGE, FAR, DEEP

@cython.locals(fan=Fan)
cdef Fan fan_of(FreeSpace space, Corner corner, double side)
@cython.locals(k=Int)
cdef bint is_current(WallGrid grid, Fan fan) except -1
cdef int look(WallGrid grid, Corner corner, double side, Fan fan) except -1
cdef Int cast(WallGrid grid, Corner corner, double side, double angle) except -2
cdef int look_between(
    WallGrid grid, Corner corner, double side, Fan fan, double low, double high, Int low_wall, Int high_wall
) except -1
cdef double end_between(WallGrid grid, Corner corner, double side, double low, double high, Int wall) noexcept
cdef double stop(WallGrid grid, Corner corner, double side, Vec first, Vec last, Int wall) noexcept
cdef int sight(WallGrid grid, Fan fan, Beam beam, double low, double high) except -1
@cython.locals(found=list, count=Int, leaving=Vec, other=Corner, other_side=double)
cdef int connect(FreeSpace space, Corner corner, double side, Fan fan) except -1
@cython.locals(count=Int)
cdef int list_screens(WallGrid grid, Corner corner, double side, Fan fan, Sighting* sighting) except -1
@cython.locals(k=Int)
cdef bint is_screened(WallGrid grid, Fan fan, Sighting* sighting, Vec origin, Vec ahead, double length) except -1
