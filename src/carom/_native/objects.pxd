cdef extern from "Python.h":
    """
    static PyObject* carom_record(PyObject* kind, PyObject* fields) {
        static newfunc make = NULL;
        PyObject *made, *arguments = PyTuple_Pack(1, fields);
        if (!arguments) return NULL;
        if (!make) make = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
        made = make((PyTypeObject*)kind, arguments, NULL);
        Py_DECREF(arguments);
        return made;
    }
    """
    object record "carom_record"(object kind, tuple fields)
