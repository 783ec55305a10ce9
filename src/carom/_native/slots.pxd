ctypedef object (*Operator)(object, object)

cdef object pair(object kind, double x, double y)
cdef void speed_up_pairs(object kind, Operator add, Operator subtract, Operator multiply) noexcept

# The last argument is a function whose parameters have the caller's own class. Cython passes one only as `...`.
cdef extern from "Python.h":
    """
    typedef PyObject* (*carom_reader)(PyObject*, PyObject*, PyObject*);
    typedef int (*carom_test)(PyObject*, PyObject*);
    void carom_set_initializer(PyObject* kind, PyObject* member, carom_reader read);
    void carom_set_shortcut(PyObject* method, PyObject* kind, carom_test test);
    #define CAROM_SET_INITIALIZER(kind, member, read) carom_set_initializer(kind, member, (carom_reader)(read))
    #define CAROM_SET_SHORTCUT(method, kind, test) carom_set_shortcut(method, kind, (carom_test)(test))
    """
    void set_initializer "CAROM_SET_INITIALIZER"(object kind, object member, ...)
    void set_shortcut "CAROM_SET_SHORTCUT"(object method, object kind, ...)
