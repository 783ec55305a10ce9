cimport cython
from ..._native cimport Int, Vec
from ..motion_rows cimport HitRow

cdef bint travel(Solids solids, Path path, Vec motion) except -1 nogil
cdef double bounce_off(Store store, Settings settings, Int slot) except -1 nogil
cdef double bounce_at(Solids solids, Settings settings, Path path, Int slot, Vec normal) except -1 nogil
cdef Vec belt_of(Store store, Int slot) noexcept nogil
@cython.locals(near=Int)
cdef int list_faces(Solids solids, Int slot, Vec normal, Vec point) except -1 nogil
cdef int add_face(Solids solids, Int slot, double width, Vec point) except -1 nogil
@cython.locals(k=Int, last=Int)
cdef int sort_faces(Solids solids, double near) except -1 nogil
cdef HitRow* record(Solids solids, Settings settings, Path path, Int slot, int kind, Vec normal, Vec point) except NULL nogil
@cython.locals(ridden=bint, root=Int)
cdef int note_motion(Solids solids, HitRow* row, Vec motion) except -1 nogil
cdef int record_faces(Solids solids, Settings settings, Path path, int kind, Vec normal, double fraction, double length) except -1 nogil
cdef Vec clipped(Vec motion, Vec normal, Vec up, int kind, double bounce) noexcept nogil
cdef Vec rubbed(Vec before, Vec after, Vec normal, bint standing, double friction) noexcept nogil
cdef Vec deflected(Vec motion, Vec normal, Vec up, int kind, double bounce, double friction) noexcept nogil
