cimport cython
from ..._geometry.bodies cimport poses, structs
from ..._native cimport Int, Vec, boxes, buffers, int64_t, memory, num, runtime, uint32_t, uint64_t, vec
from ..._native.keys cimport Keys
from ..._native.runtime cimport Block, Task
from ..._values cimport convert, vec2
from ..storage cimport changes, contact_rows, members as storage, rows
from ..storage.members cimport Members
from ..storage.store cimport Store
from . cimport depenetration, hit_rows, moving_solids, sliding, surroundings
from .controller cimport CharacterController
from .overlay cimport Overlay
from .solid_grid cimport SolidGrid

cdef Int SOLIDS_A_MEMBER

cdef class Crowd(Task):
    cdef Members members
    cdef Store store
    cdef CharacterController mover
    cdef SolidGrid solids
    cdef Block slots, positions, legs, sizes
    cdef Keys fast_solids, pressed, glanced, leg_owners
    cdef Int count
    cdef uint64_t blocked_by
    cdef uint32_t wanted
    cdef bint gridded

    @cython.locals(layers=uint64_t, start=Int, end=Int, others=Int, group=Int)
    cdef int begin(self, Int count, uint64_t blocked_by) except -1
    cdef int list_solids(self, double margin) except -1 nogil
    @cython.locals(walked=bint, placed=bint)
    cdef bint walk(self, Int member, Vec motion, bint yielding) except -1 nogil
    cdef bint blocks(self, Int solid, Int slot) except -1 nogil
    cdef int note_contacts(self, Int slot) except -1 nogil
    cdef int commit(self) except -1
    cdef bint have_solids_moved(self) noexcept nogil
    cdef int add_contacts(self, Keys pairs, int kind) except -1

cdef class CrowdMove(Crowd):
    cdef Block rows, asked
    cdef Keys hits, stuck
    cdef (double*) went, normals
    cdef int64_t* ids

    @cython.locals(count=Int)
    cpdef tuple move(self, motions, chosen, uint64_t blocked_by)
    @cython.locals(near=Int)
    cdef int run(self, Int part) except -1 nogil
    @cython.locals(owner=Int)
    cdef bint slide_on_face(self, Int member, Vec motion) except -1 nogil
    cdef int note_hit(self, Int row, Int solid, Vec normal) except -1 nogil

@cython.locals(count=Int)
cpdef toward(Members members, point, distances, chosen)
