cimport cython
from ..._geometry.bodies.structs cimport Body
from ..._native cimport Int, Vec, int64_t, uint32_t, uint64_t
from ..storage.store cimport Store

cdef double THINNEST

@cython.final
cdef class FreeSpace:
    cdef QueryContext context
    cdef Store store
    cdef WallGrid grid
    cdef double radius
    cdef uint64_t mask
    cdef list corners, spare_corners, spare_walls
    cdef dict corner_numbers, wall_numbers, edges
    cdef int64_t read
    cdef Int planned, strays
    cdef bint sound

    cdef int clear(self) except -1
    @cython.locals(found=Corner)
    cdef Corner corner(self, Int number)
    @cython.locals(groups=uint32_t)
    cdef uint32_t static_groups(self) except? 0
    cdef bint blocks(self, Int slot) except -1
    cdef bint is_in_solid(self, Vec point) except -1
    cdef int refresh(self) except -1
    @cython.locals(old=list, added=list)
    cdef int update(self, set changed) except -1
    cdef int lay_out(self) except -1
    @cython.locals(number=Int)
    cdef int hold(self, key, list added) except -1
    @cython.locals(number=Int)
    cdef Int hold_corner(self, Vec center, double radius) except -1
    @cython.locals(number=Int)
    cdef int release(self, key) except -1
    cdef int release_corner(self, Int number) except -1
    cdef int uncut(self, Int number) except -1

cdef list edges_of(Body* body, double radius)
