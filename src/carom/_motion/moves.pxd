cimport cython
from .._geometry.bodies cimport poses, structs
from .._native cimport Int, Vec, int64_t, objects, vec
from .._shapes cimport solid
from .._shapes.solid cimport Solid
from .._values cimport convert, vec2
from .._world.motion cimport depenetration, hit_rows, sliding, state as states
from .._world.motion.character cimport Character
from .._world.motion.state cimport MoveState
from .._world.storage cimport changes, contact_rows, rows
from .._world.storage.handle cimport Handle
from .._world.storage.store cimport Store
from . cimport outcome, yielding
from .chains cimport ChainController, Plan

@cython.locals(plan=Plan)
cdef Plan plan_of(Handle handle)
@cython.locals(character=Character)
cpdef Character make_character(Handle handle, tuple settings)
cpdef Character load_character(Handle handle, tuple settings, int64_t born)
cpdef assign(Character character, Handle handle, tuple settings)
@cython.locals(plan=Plan)
cpdef move(Character character, Handle handle, asked, drop, bint commit)
@cython.locals(on_wall=bint, on_ceiling=bint, kind=int, kinds=int)
cdef report(ChainController mover, MoveState state, Vec start)
cdef int check_range(Vec position) except -1
@cython.locals(state=MoveState, identity=object)
cdef int apply(Plan plan, ChainController mover, Character character, result) except -1
cdef int place(Store store, Int slot, Vec position, list legs) except -1
cdef int add_contact(Store store, Int slot, Int other, int kind) except -1
@cython.locals(new=Solid)
cpdef bint fits(Character character, Handle handle, shape, position) except -1
cpdef separate(Character character, Handle handle)
