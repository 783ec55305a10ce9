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
        if (second && (made = (PyObject*)PyObject_GC_NewVar(PyTupleObject, (PyTypeObject*)kind, 2))) {
            PyTuple_SET_ITEM(made, 0, first);
            PyTuple_SET_ITEM(made, 1, second);
            return made;
        }
    #else
        PyObject* fields = second ? PyTuple_Pack(2, first, second) : NULL;
        if (fields) made = carom_record(kind, fields);
        if (made) PyObject_GC_UnTrack(made);
        Py_XDECREF(fields);
    #endif
        Py_XDECREF(first);
        Py_XDECREF(second);
        return made;
    }

    #if defined(Py_LIMITED_API) || defined(Py_GIL_DISABLED)
    #define carom_is_plain_pair(value) 0
    #define carom_plain_item(value, index) 0.0
    #define carom_set_operators(kind, add, subtract, multiply) ((void)0)
    #define carom_set_initializer(kind, initialize) ((void)0)
    #define carom_free_as_tuple(kind) ((void)0)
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
    static inline void carom_set_operators(PyObject* kind, binaryfunc add, binaryfunc subtract, binaryfunc multiply) {
        PyNumberMethods* slots = ((PyTypeObject*)kind)->tp_as_number;
        slots->nb_add = add, slots->nb_subtract = subtract, slots->nb_multiply = multiply;
    }

    static initproc carom_method_init;
    static int (*carom_direct_init)(PyObject*, PyObject*, PyObject*);
    /* Assigning to `__init__` replaces this slot, which tells carom_call to stop skipping the method. */
    static inline int carom_init(PyObject* self, PyObject* arguments, PyObject* keywords) {
        return carom_method_init(self, arguments, keywords);
    }
    static newfunc carom_plain_new;
    static PyObject* carom_call(PyObject* kind, PyObject* const* given, size_t flags, PyObject* names) {
        PyTypeObject* type = (PyTypeObject*)kind;
        Py_ssize_t k, count = PyVectorcall_NARGS(flags);
        PyObject *made = NULL, *arguments, *keywords;
        if (count == 2 && !names && type->tp_init == carom_init && type->tp_new == carom_plain_new) {
            arguments = PyTuple_New(0);
            made = arguments ? type->tp_new(type, arguments, NULL) : NULL;
            if (made && carom_direct_init(made, given[0], given[1]) < 0) Py_CLEAR(made);
            Py_XDECREF(arguments);
            return made;
        }
        arguments = PyTuple_New(count), keywords = arguments ? PyDict_New() : NULL;
        for (k = 0; keywords && k < count; k++) PyTuple_SET_ITEM(arguments, k, Py_NewRef(given[k]));
        for (k = 0; keywords && names && k < PyTuple_GET_SIZE(names); k++)
            if (PyDict_SetItem(keywords, PyTuple_GET_ITEM(names, k), given[count + k]) < 0) Py_CLEAR(keywords);
        if (keywords) made = Py_TYPE(kind)->tp_call(kind, arguments, keywords);
        Py_XDECREF(arguments);
        Py_XDECREF(keywords);
        return made;
    }
    static inline void carom_set_initializer(PyObject* kind, int (*initialize)(PyObject*, PyObject*, PyObject*)) {
        if (((PyTypeObject*)kind)->tp_init != carom_init) carom_method_init = ((PyTypeObject*)kind)->tp_init;
        carom_plain_new = ((PyTypeObject*)kind)->tp_new, ((PyTypeObject*)kind)->tp_vectorcall = carom_call;
        carom_direct_init = initialize, ((PyTypeObject*)kind)->tp_init = carom_init;
    }

    static inline void carom_free_tuple(PyObject* self) {
        PyTypeObject* kind = Py_TYPE(self);
        PyObject_GC_UnTrack(self);
        Py_TRASHCAN_BEGIN(self, carom_free_tuple)
        Py_ssize_t k;
        for (k = 0; k < Py_SIZE(self); k++) Py_XDECREF(PyTuple_GET_ITEM(self, k));
        kind->tp_free(self);
        Py_DECREF(kind);
        Py_TRASHCAN_END
    }
    #define carom_free_as_tuple(kind) (((PyTypeObject*)kind)->tp_dealloc = carom_free_tuple)
    #endif
    """
    object pair "carom_pair"(object kind, double x, double y)
    object record "carom_record"(object kind, tuple fields)
    bint is_plain_pair "carom_is_plain_pair"(object value)
    double plain_item "carom_plain_item"(object value, int index)
    void set_operators "carom_set_operators"(
        object kind, object (*add)(object, object), object (*subtract)(object, object), object (*multiply)(object, object)
    )

    void set_initializer "carom_set_initializer"(object kind, int (*initialize)(object, object, object) except -1)
    void free_as_tuple "carom_free_as_tuple"(object kind)

    void PyObject_GC_UnTrack(void* value)

cdef inline void untrack(object value) noexcept:
    PyObject_GC_UnTrack(<void*>value)
