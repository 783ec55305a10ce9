cdef inline State* state(Block block, Py_ssize_t index) except NULL nogil:
    return &row(block, index).state

cdef inline History* history(Block block, Py_ssize_t index) except NULL nogil:
    return &row(block, index).history

cdef inline Waypoint* waypoint(History* history, Py_ssize_t age) noexcept nogil:
    return &history.first + ((history.newest - age) & 3)

cdef inline void copy_row(MotionRow* target, MotionRow* source) noexcept nogil:
    target[0] = source[0]
