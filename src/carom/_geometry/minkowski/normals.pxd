cimport cython

from ..bodies cimport structs
from ..._native cimport libm as math, vec
from . cimport scratch
from ..bodies cimport poses
from . cimport scene as scenes
from .scene cimport Scene

ctypedef double complex Vec
ctypedef Py_ssize_t Int

cdef double ALONG_SLOPS, FRONT_SLOPS

cdef Int choose(Scene scene, Vec move, Vec ahead) except -2 nogil
cdef Int mark_touching(Scene scene, Vec move) except -1 nogil
@cython.locals(smooth=bint)
cdef Int list_faces(Scene scene, Vec move, Vec ahead, double slop) except -1 nogil
cdef bint end_on(Scene scene, Vec move, Vec ahead, double near) except -1 nogil
cdef bint exposed(Scene scene, Int own, Vec move, Vec normal, Vec inward, double slop) except -1 nogil
cdef bint buried(Scene scene, Int own, Vec probe) except -1 nogil
