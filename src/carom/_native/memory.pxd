# header only
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from .runtime cimport Block

cdef extern from * nogil:
    """
    #ifdef __GNUC__
    #define carom_prefetch(address) __builtin_prefetch(address)
    #else
    #define carom_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch "carom_prefetch"(const void* address)

cdef inline void prefetch_word(uint32_t* words, Py_ssize_t index) noexcept nogil:
    prefetch(words + index)

cdef inline void prefetch_double(double* doubles, Py_ssize_t index) noexcept nogil:
    prefetch(doubles + index)

cdef inline char* room(Block block, Py_ssize_t count, size_t each) except NULL nogil:
    if <uint64_t>count * each > block.size or block.data == NULL:
        block.grow(count, each)
    return block.data

cdef inline uint8_t* octets(Block block, Py_ssize_t count) except NULL nogil:
    return <uint8_t*>room(block, count, 1)

cdef inline int32_t* ints(Block block, Py_ssize_t count) except NULL nogil:
    return <int32_t*>room(block, count, 4)

cdef inline uint32_t* words(Block block, Py_ssize_t count) except NULL nogil:
    return <uint32_t*>room(block, count, 4)

cdef inline uint64_t* keys(Block block, Py_ssize_t count) except NULL nogil:
    return <uint64_t*>room(block, count, 8)

cdef inline double* doubles(Block block, Py_ssize_t count) except NULL nogil:
    return <double*>room(block, count, 8)

cdef inline double complex* points(Block block, Py_ssize_t count) except NULL nogil:
    return <double complex*>room(block, count, 16)
