cimport cython
from ..._native cimport Int, uint32_t
from ..._native.runtime cimport Block

@cython.locals(size=Int, count=Int, row=Int, column=Int, bits=uint32_t)
cdef bint sort(Keys pairs, Int slots) except -1
