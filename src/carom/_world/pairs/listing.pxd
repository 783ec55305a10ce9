from ..._native cimport uint64_t

cpdef list pairs(PairCache cache, uint64_t first, uint64_t second)
cpdef pair_ids(PairCache cache, uint64_t first, uint64_t second, make)
cpdef converted(ids, typecode)
cdef int write_ids(Store store, uint64_t* keys, Py_ssize_t count, out) except -1
cpdef tuple contacts(PairCache cache, Scratch scratch, uint64_t first, uint64_t second)
