cimport cython
from .handle cimport Handle

@cython.locals(first=Handle, second=Handle)
cpdef ignore_pair(Store store, a, b, ignore)
cpdef list ignored_by(Store store, Handle collider)
cdef list live_pairs(Store store)
cdef PairSet set_of(list pairs)
cdef list go_back(Store store, PairSet saved, list version)
