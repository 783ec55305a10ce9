cdef inline void prefetch(Member* rows, Box* boxes, Py_ssize_t slot) noexcept nogil:
    memory.prefetch(rows + slot)
    memory.prefetch(boxes + slot)
