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

    static inline PyObject* carom_instance(PyObject* base, PyObject* kind) {
        PyObject *arguments = PyTuple_New(0), *made = NULL;
        if (arguments) made = ((newfunc)PyType_GetSlot((PyTypeObject*)base, Py_tp_new))((PyTypeObject*)kind, arguments, NULL);
        Py_XDECREF(arguments);
        return made;
    }

    #if defined(Py_LIMITED_API) || defined(Py_GIL_DISABLED)
    #define carom_is_plain_pair(value) 0
    #define carom_plain_item(value, index) 0.0
    #else
    #define carom_item(value, index) PySequence_Fast_GET_ITEM(value, index)
    static inline int carom_is_plain_number(PyObject* item) {
        int overflow;
        return PyFloat_CheckExact(item) || (PyLong_CheckExact(item) && (PyLong_AsLongAndOverflow(item, &overflow), !overflow));
    }
    static inline int carom_is_plain_pair(PyObject* value) {
        PyMappingMethods *own = Py_TYPE(value)->tp_as_mapping, *plain = PyTuple_Type.tp_as_mapping;
        return (PyTuple_Check(value) ? own && own->mp_subscript == plain->mp_subscript && own->mp_length == plain->mp_length
                                     : PyList_CheckExact(value))
            && Py_SIZE(value) == 2 && carom_is_plain_number(carom_item(value, 0)) && carom_is_plain_number(carom_item(value, 1));
    }
    static inline double carom_plain_item(PyObject* value, int index) {
        PyObject* item = carom_item(value, index);
        return PyFloat_CheckExact(item) ? PyFloat_AS_DOUBLE(item) : PyLong_AsDouble(item);
    }
    #endif
    """
    object instance "carom_instance"(object base, object kind)
    object record "carom_record"(object kind, tuple fields)
    bint is_plain_pair "carom_is_plain_pair"(object value)
    double plain_item "carom_plain_item"(object value, int index)
    void PyObject_GC_UnTrack(void* value)

cdef inline void untrack(object value) noexcept:
    PyObject_GC_UnTrack(<void*>value)
