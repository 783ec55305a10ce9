from libc.stdint cimport uint64_t

from .._geometry cimport overlap, poses, pushout
from .._geometry.scene cimport Scene
from .._native cimport boxes, cells, forms, memory, num
from .._native.runtime cimport Block
from . cimport shelves as shelving
from .store cimport Store

cdef double pairs_near(Store store, uint64_t key) except -1
cdef double pairs_on(Store store, Scene scene, double complex point) except -1
