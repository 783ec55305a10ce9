# header only
cdef extern from "Python.h":
    """
    static PyObject* carom_record(PyObject* kind, PyObject* fields) {
    #if !defined(Py_LIMITED_API) && PY_VERSION_HEX < 0x030E0000 /* later tuples have more fields to fill in */
        Py_ssize_t k, size = PyTuple_GET_SIZE(fields);
        PyObject* made = ((PyTypeObject*)kind)->tp_alloc((PyTypeObject*)kind, size);
        for (k = 0; made && k < size; k++) PyTuple_SET_ITEM(made, k, Py_NewRef(PyTuple_GET_ITEM(fields, k)));
    #else
        static newfunc make = NULL;
        PyObject *made, *arguments = PyTuple_Pack(1, fields);
        if (!arguments) return NULL;
        if (!make) make = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
        made = make((PyTypeObject*)kind, arguments, NULL);
        Py_DECREF(arguments);
    #endif
        return made;
    }

    static PyObject* carom_pair(PyObject* kind, double x, double y) {
        PyObject *made = NULL, *first = PyFloat_FromDouble(x), *second = first ? PyFloat_FromDouble(y) : NULL;
    #if !defined(Py_LIMITED_API) && PY_VERSION_HEX < 0x030E0000
        if (second && (made = ((PyTypeObject*)kind)->tp_alloc((PyTypeObject*)kind, 2))) {
            PyTuple_SET_ITEM(made, 0, first);
            PyTuple_SET_ITEM(made, 1, second);
            return made;
        }
    #else
        PyObject* fields = second ? PyTuple_Pack(2, first, second) : NULL;
        if (fields) made = carom_record(kind, fields);
        Py_XDECREF(fields);
    #endif
        Py_XDECREF(first);
        Py_XDECREF(second);
        return made;
    }
    """
    object pair "carom_pair"(object kind, double x, double y)
    object record "carom_record"(object kind, tuple fields)

    void PyObject_GC_UnTrack(void* value)

cdef inline void untrack(object value) noexcept:
    PyObject_GC_UnTrack(<void*>value)
