cimport cython
from ..._geometry.bodies cimport poses
from ..._geometry.casts cimport linear
from ..._native cimport Vec, libm as math, vec
from .. cimport tolerances
from ..path cimport Path
from ..settings cimport Settings
from ..solids cimport Solids
from . cimport hits

cdef bint cut_corner(Solids solids, Settings settings, Path path, Vec heading, Vec normal, Vec point) except -1 nogil
@cython.locals(deep=bint, side=int)
cdef double shortest_shift(Solids solids, Vec ahead, double depth, double most) except? -1 nogil
cdef bint has_crossed(Solids solids, Vec ahead, double depth) except -1 nogil
