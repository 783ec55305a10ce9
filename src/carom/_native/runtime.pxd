cimport cython

@cython.final
cdef class Block:
    cdef char* allocation
    cdef char* data
    cdef size_t size

    cdef int grow(self, size_t count, size_t each) except -1 nogil
    cdef void release(self) noexcept nogil

@cython.final
cdef class Flag:
    cdef bint taken

    cdef inline bint take(self) noexcept:
        if self.taken:
            return False
        self.taken = True
        return True

    cdef inline void drop(self) noexcept:
        self.taken = False

cdef class Task:
    cdef bint cancelled

    cdef int run(self, Py_ssize_t part) except -1 nogil

cdef int poll() except -1 nogil
