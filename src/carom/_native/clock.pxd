# header only
cdef extern from "Python.h" nogil:
    """
    #if defined(_M_X64)
    #include <intrin.h>
    #define carom_ticks() ((double)__rdtsc())
    #elif defined(__x86_64__)
    #define carom_ticks() ((double)(long long)__builtin_ia32_rdtsc())
    #elif defined(__aarch64__) && defined(__GNUC__)
    static inline double carom_ticks(void) {
        long long now;
        __asm__ volatile("mrs %0, cntvct_el0" : "=r"(now));
        return (double)now;
    }
    #else
    /* WebAssembly has no clock of its own that links, so ask Python. */
    static double carom_ticks(void) {
        PyGILState_STATE state = PyGILState_Ensure();
        PyObject* module = PyDict_GetItemString(PyImport_GetModuleDict(), "time");
        PyObject* now = module ? PyObject_CallMethod(module, "perf_counter", NULL) : NULL;
        double seconds = now ? PyFloat_AsDouble(now) : 0.0;
        Py_XDECREF(now);
        PyErr_Clear();
        PyGILState_Release(state);
        return seconds;
    }
    #endif
    """
    double ticks "carom_ticks"()
