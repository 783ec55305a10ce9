cimport cython

from .._geometry.bodies cimport poses
from .._native cimport boxes, objects, vec
from .._geometry.bodies cimport structs
from .._world.storage cimport rows
from .._values cimport convert, vec2
from .._world.queries cimport context as contexts
from .._world.storage.handle cimport Handle
from . cimport memo, shoving, sliding
from . cimport controller as controllers
from .memo cimport Memo
from .controller cimport CharacterController

ctypedef double complex Vec

cpdef CharacterController make_controller(Handle handle)
cpdef birth_of(CharacterController controller)
cpdef CharacterController load_controller(Handle handle, born)
cdef int open_walk(CharacterController controller, Handle handle) except -1
cpdef move(CharacterController controller, Handle handle, asked, drop, bint commit)
@cython.locals(under=Handle, kept=Memo, floor=Py_ssize_t, floor_position=Vec, foot=Vec, floor_angle=double, displaced=bint)
cdef bint yield_to_solids(CharacterController controller, last) except -1
@cython.locals(on_wall=bint, on_ceiling=bint)
cdef report(CharacterController controller, Vec start, bint free)
cdef int place(CharacterController controller, Handle handle) except -1
cpdef separate(CharacterController controller, Handle handle)
