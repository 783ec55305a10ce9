cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._geometry.bodies.structs cimport Body
from ..._geometry.casts cimport box_shortcuts
from ..._native cimport Int, Vec, boxes, libm as math, memory, num, uint32_t, vec
from ..._native.boxes cimport Box
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block
from ..storage cimport changes, rows
from ..storage.store cimport Store

cdef Int MOST_NEAR, LONGEST_LIST, ENTRIES_A_MEMBER

@cython.final
cdef class SolidGrid:
    cdef Store store
    cdef Keys found
    cdef Block boxes, owners, heads, entries, near
    cdef Box area
    cdef double scale, padded, margin
    cdef Int columns, piece_count, used

    cdef void clear(self) noexcept nogil
    @cython.locals(cell=Int, node=Int, most=Int)
    cdef int fill(self, Box area, double margin, uint32_t wanted, Keys fast, Int members, Int start, Int end) except -1 nogil
    @cython.locals(used=Int, cell=Int, row=Int)
    cdef int add(self, Box box, Int owner) except -1 nogil
    cdef double last_sweep(self, Int slot) except -1 nogil
    cdef inline Int column_of(self, double x) noexcept nogil
    cdef inline Int row_of(self, double y) noexcept nogil
    @cython.locals(entry=Int, count=Int)
    cdef Int gather(self, Vec point, double reach, Vec motion) except -2 nogil

@cython.locals(lean=double)
cdef bint is_box(Body* body, Int index) noexcept nogil
