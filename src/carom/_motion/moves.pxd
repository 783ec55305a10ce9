cimport cython

from .._geometry cimport poses
from .._native cimport boxes, forms, objects, rows, vec
from .._values cimport convert, vec2
from .._world cimport searcher as searchers
from .._world.handle cimport Handle
from . cimport memo, shoving, sliding
from . cimport walker as walkers
from .memo cimport Memo
from .walker cimport Walker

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
