"""Memory, a busy flag and work that runs without the GIL. `runtime.py` is the Python twin."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free, realloc
from libc.string cimport memset

COMPILED = True


@cython.final
cdef class Block:
    cdef int grow(self, size_t count, size_t each) except -1 nogil:
        cdef size_t size = max(count * each, self.size + self.size // 2, each)
        cdef char* data = NULL
        if count < (<size_t>-1) // 4 // each:
            data = <char*>realloc(self.data, size)
        if data == NULL:
            with gil:
                raise MemoryError
        memset(data + self.size, 0, size - self.size)
        self.data, self.size = data, size
        return 0

    cdef void release(self) noexcept nogil:
        free(self.data)
        self.data, self.size = NULL, 0

    def __dealloc__(self):
        free(self.data)


@cython.final
cdef class Flag:
    pass


cdef class Task:
    cdef int run(self, Py_ssize_t part) except -1 nogil:
        return 0

    def cancel(self):
        self.cancelled = True

    def __call__(self, Py_ssize_t part):
        try:
            with nogil:
                self.run(part)
        except BaseException:
            self.cancelled = True
            raise


cdef int poll() except -1 nogil:
    with gil:
        PyErr_CheckSignals()
    return 0
