"""Memory, a busy flag and work that runs without the GIL. `runtime.py` is the Python twin."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free, realloc
from libc.string cimport memmove, memset

cdef extern from * nogil:
    """
    /* Random access to megabytes of rows is otherwise bound by address translation. */
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    static void carom_prefer_huge_pages(char* data, size_t size) {
    #if defined(__linux__) && defined(MADV_HUGEPAGE)
        size_t start = ((size_t)data + 0x1FFFFF) & ~(size_t)0x1FFFFF, end = ((size_t)data + size) & ~(size_t)0x1FFFFF;
        if (end > start) madvise((void*)start, end - start, MADV_HUGEPAGE);
    #endif
    }

    /* A count of hundredths of a second. A browser has no signals, and so needs none. */
    #if defined(__wasm__)
    #define carom_moment() 0
    #elif defined(_WIN32)
    #include <time.h>
    #define carom_moment() ((long long)clock() / 10)
    #else
    #include <time.h>
    static long long carom_moment(void) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        return (long long)now.tv_sec * 100 + now.tv_nsec / 10000000;
    }
    #endif

    /* This goes by the compiler, not the system: Zig and MinGW ignore MSVC's spelling, with only a warning. */
    #if defined(__wasm__)
    #define CAROM_LOCAL
    #elif defined(_MSC_VER)
    #define CAROM_LOCAL __declspec(thread)
    #else
    #define CAROM_LOCAL __thread
    #endif
    static CAROM_LOCAL long long carom_polled;
    static CAROM_LOCAL int* carom_cancelled;
    """
    long long moment "carom_moment"()
    long long polled "carom_polled"  # when this thread last looked for a signal
    bint* cancelled "carom_cancelled"  # the flag of the task that this thread runs
    void prefer_huge_pages "carom_prefer_huge_pages"(char* data, size_t size)

COMPILED = True


@cython.final
cdef class Block:
    cdef int grow(self, size_t count, size_t each) except -1 nogil:
        cdef size_t size = max(count * each, self.size + self.size // (2 if self.size < 65536 else 16), each)
        cdef size_t slack = 63 if size >= 2048 else 0  # large arrays start on a cache line, so no body straddles two
        cdef size_t old_offset = <size_t>self.data - <size_t>self.allocation
        cdef char* allocation = NULL
        if count < (<size_t>-1) // 4 // each:
            allocation = <char*>realloc(self.allocation, size + slack)
        if allocation == NULL:
            with gil:
                raise MemoryError
        cdef char* data = allocation + (-<size_t>allocation & slack)
        if data != allocation + old_offset:
            memmove(data, allocation + old_offset, self.size)
        prefer_huge_pages(data, size)
        self.allocation = allocation
        memset(data + self.size, 0, size - self.size)
        self.data, self.size = data, size
        return 0

    cdef void release(self) noexcept nogil:
        free(self.allocation)
        self.allocation, self.data, self.size = NULL, NULL, 0

    def __dealloc__(self):
        free(self.allocation)


@cython.final
cdef class Flag:
    pass


cdef class Task:
    cdef int run(self, Py_ssize_t part) except -1 nogil:
        return 0

    def cancel(self):
        self.cancelled = True

    def __call__(self, Py_ssize_t part):
        global cancelled
        cdef bint* outer = cancelled
        self.cancelled, cancelled = False, &self.cancelled
        try:
            with nogil:
                self.run(part)
        finally:
            cancelled = outer


cdef int poll() except -1 nogil:
    global polled
    cdef long long now = moment()
    if now != polled:
        polled = now
        with gil:
            PyErr_CheckSignals()
            if cancelled != NULL and cancelled[0]:
                raise InterruptedError
    return 0
