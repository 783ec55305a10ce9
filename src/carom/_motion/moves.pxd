cimport cython
from .._geometry.bodies cimport poses, structs
from .._native cimport Vec, boxes, objects, vec
from .._values cimport convert, vec2
from .._world.storage cimport changes, rows
from .._world.storage.handle cimport Handle
from . cimport controller as controllers, memo, shoving, sliding
from .controller cimport CharacterController
from .memo cimport Memo

cpdef CharacterController make_controller(Handle handle)
cpdef birth_of(CharacterController controller)
cpdef CharacterController load_controller(Handle handle, born)
cdef int open_walk(CharacterController controller, Handle handle) except -1
cpdef move(CharacterController controller, Handle handle, asked, drop, bint commit)
@cython.locals(under=Handle, kept=Memo, floor=Py_ssize_t, floor_position=Vec, foot=Vec, floor_angle=double, displaced=bint)
cdef bint yield_to_solids(CharacterController controller, last) except -1
@cython.locals(on_wall=bint, on_ceiling=bint)
cdef report(CharacterController controller, Vec start, bint free)
cpdef separate(CharacterController controller, Handle handle)
