cimport cython

from .._geometry.bodies cimport poses
from .._native cimport boxes, objects, vec
from .._geometry.bodies cimport structs
from .._world.storage cimport rows
from .._values cimport convert, vec2
from .._world.queries cimport context as searchers
from .._world.storage.handle cimport Handle
from . cimport memo, shoving, sliding
from . cimport controller as walkers
from .memo cimport Memo
from .controller cimport Walker

ctypedef double complex Vec

cpdef Walker make_walker(Handle handle)
cpdef birth_of(Walker walker)
cpdef Walker revive_walker(Handle handle, born)
cdef int open_walk(Walker walker, Handle handle) except -1
cpdef move(Walker walker, Handle handle, asked, drop, bint commit)
@cython.locals(under=Handle, kept=Memo, floor=Py_ssize_t, floor_at=Vec, foot=Vec, floor_angle=double, displaced=bint)
cdef bint yield_to_solids(Walker walker, last) except -1
@cython.locals(on_wall=bint, on_ceiling=bint)
cdef report(Walker walker, Vec start, bint free)
cdef int place(Walker walker, Handle handle) except -1
cpdef separate(Walker walker, Handle handle)
