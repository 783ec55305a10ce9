cimport cython

from ..._native cimport boxes, libm as math, vec
from ..bodies cimport structs
from ..bodies.structs cimport Body
from ..overlap cimport overlap
from ..bodies cimport poses
from ..minkowski.scene cimport Scene

ctypedef Py_ssize_t Int

cdef double gap(Scene scene, Body* a, Body* b) except -1 nogil
cdef double between(Scene scene, Body* a, Body* b) except? -1 nogil
@cython.locals(split_mine=bint)
cdef int descend(Scene scene, Body* a, Int mine, Body* b, Int theirs) except -1 nogil
cdef double least_gap(Body* a, Int mine, Body* b, Int theirs) noexcept nogil
cdef int measure(Scene scene, Body* a, Int mine, Body* b, Int theirs) except -1 nogil
