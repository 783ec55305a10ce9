# header only
from libc.stdint cimport int64_t, uint32_t, uint64_t
from .libm cimport memcpy

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int carom_lowest_bit(unsigned bits) { unsigned long at; _BitScanForward(&at, bits); return (int)at; }
    #else
    #define carom_lowest_bit __builtin_ctz
    #endif
    """
    int lowest_bit "carom_lowest_bit"(uint32_t bits)

cdef inline int64_t floor(double x) noexcept nogil:
    cdef double held = max(-1152921504606846976.0, min(1152921504606846976.0, x))
    cdef int64_t whole = <int64_t>held
    return whole - (<double>whole > held)

cdef inline Py_ssize_t whole(double x) noexcept nogil:
    return <Py_ssize_t>x

cdef inline int64_t wide(int64_t n) noexcept nogil:
    return n

cdef inline uint32_t low32(int64_t n) noexcept nogil:
    return <uint32_t>n

cdef inline uint32_t nearest32(double x) noexcept nogil:
    cdef double shifted = x + 6755399441055744.0
    cdef uint64_t bits
    memcpy(&bits, &shifted, 8)
    return <uint32_t>bits

cdef inline uint32_t bit(Py_ssize_t position) noexcept nogil:
    return (<uint32_t>1) << position

cdef inline uint64_t pair(uint64_t first, uint64_t second) noexcept nogil:
    return first << 32 | second

cdef inline Py_ssize_t first(uint64_t key) noexcept nogil:
    return <Py_ssize_t>(key >> 32)

cdef inline Py_ssize_t second(uint64_t key) noexcept nogil:
    return <Py_ssize_t><uint32_t>key
