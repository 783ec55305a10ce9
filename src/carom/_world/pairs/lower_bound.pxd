from libc.stdint cimport uint64_t

from ..._geometry.overlap cimport overlap
from ..._geometry.bodies cimport poses
from ..._geometry.penetration cimport pushout
from ..._geometry.minkowski.scene cimport Scene
from ..._native cimport boxes, memory, num
from ..._broadphase.indexes cimport cells
from ..._geometry.bodies cimport structs
from ..._native.runtime cimport Block
from ..storage cimport filter_groups
from ..storage.store cimport Store

cdef double pairs_near(Store store, uint64_t key) except -1
cdef double pairs_on(Store store, Scene scene, double complex point) except -1
