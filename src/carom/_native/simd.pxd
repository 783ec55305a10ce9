# header only
from libc.stdint cimport uint32_t, uint64_t

from .boxes cimport Box

cdef extern from "simd.h" nogil:
    bint enabled "carom_has_vectors"()
    Py_ssize_t in_range "carom_in_range"(const double* values, Py_ssize_t start, Py_ssize_t end, double limit)
    Py_ssize_t rotations "carom_rotations"(const double* angles, Py_ssize_t start, Py_ssize_t end, void* out)
    Py_ssize_t locate "carom_locate"(
        const void* boxes, const uint32_t* keys, Py_ssize_t start, Py_ssize_t end,
        double scale, uint32_t stride, uint32_t mask, uint64_t* entries, uint32_t* spans,
    )
    int cores_meet "carom_cores_meet"(
        const void* mine, int m, const void* theirs, int n, int corners,
        double cosine, double sine, double x, double y, double radius, double margin,
    )
    Py_ssize_t carom_match(
        const uint32_t* codes, const uint32_t* keys, const uint32_t* starts,
        Py_ssize_t start, Py_ssize_t end, uint64_t* out, Py_ssize_t room, Py_ssize_t* written,
    )

cdef inline (Py_ssize_t, Py_ssize_t) match(
    uint32_t* codes, uint32_t* keys, uint32_t* starts, Py_ssize_t start, Py_ssize_t end, uint64_t* out, Py_ssize_t room
) noexcept nogil:
    cdef Py_ssize_t written = 0
    start = carom_match(codes, keys, starts, start, end, out, room, &written)
    return start, written
