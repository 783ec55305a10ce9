from ..._broadphase.proxies cimport proxy
from ..._geometry.bodies cimport poses, structs
from ..._geometry.overlap cimport overlap
from ..._geometry.penetration cimport pushout
from ..._geometry.scratch cimport Scratch
from ..._native cimport boxes, memory, num, uint64_t
from ..._native.runtime cimport Block
from ..storage cimport rows
from ..storage.store cimport Store

cdef double pairs_near(Store store, uint64_t key) except -1
cdef double pairs_on(Store store, Scratch scratch, double complex point) except -1
