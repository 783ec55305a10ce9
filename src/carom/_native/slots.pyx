"""Shortcuts through the slots of CPython's types. `slots.py` is the Python twin, and says what each one does."""

from . cimport objects

cdef extern from "Python.h":
    """
    #if defined(Py_LIMITED_API) || defined(Py_GIL_DISABLED) || PY_VERSION_HEX >= 0x03100000 /* tuples may change */
    #define CAROM_HAS_SLOTS 0
    #define carom_pair(kind, x, y) NULL
    #define carom_speed_up_pairs(kind, add, subtract, multiply) ((void)0)
    void carom_set_initializer(PyObject* kind, PyObject* member, carom_reader read) {}
    void carom_set_shortcut(PyObject* method, PyObject* kind, carom_test test) {}
    #else
    #define CAROM_HAS_SLOTS 1
    #include <structmember.h>
    #define CAROM_AT(self, offset) (*(PyObject**)((char*)(self) + (offset)))

    /* A freed pair is kept whole, floats and all, if nothing else holds those. Reusing it saves three allocations. */
    #define CAROM_MOST_SPARES 64
    static PyObject *carom_pair_kind, *carom_spares[CAROM_MOST_SPARES];
    static int carom_spare_count;

    static PyObject* carom_pair(PyObject* kind, double x, double y) {
        PyObject* made;
        if (carom_spare_count) {
            made = carom_spares[--carom_spare_count];
            ((PyFloatObject*)PyTuple_GET_ITEM(made, 0))->ob_fval = x;
            ((PyFloatObject*)PyTuple_GET_ITEM(made, 1))->ob_fval = y;
            PyObject_Init(made, (PyTypeObject*)kind);
        } else {
            made = (PyObject*)PyObject_GC_NewVar(PyTupleObject, (PyTypeObject*)kind, 2);
            if (!made) return NULL;
            ((PyTupleObject*)made)->ob_item[0] = PyFloat_FromDouble(x);
            ((PyTupleObject*)made)->ob_item[1] = PyFloat_FromDouble(y);
            if (!PyTuple_GET_ITEM(made, 0) || !PyTuple_GET_ITEM(made, 1)) {
                Py_DECREF(made);
                return NULL;
            }
        }
    #if PY_VERSION_HEX >= 0x030E0000
        ((PyTupleObject*)made)->ob_hash = -1;
    #endif
        return made;
    }
    static inline int carom_is_own_float(PyObject* item) {
        return item && PyFloat_CheckExact(item) && Py_REFCNT(item) == 1;
    }
    static void carom_free_pair(PyObject* self) {
        PyTypeObject* kind = Py_TYPE(self);
        PyObject** items = ((PyTupleObject*)self)->ob_item;
        Py_ssize_t k;
        PyObject_GC_UnTrack(self);
        if ((PyObject*)kind == carom_pair_kind && carom_spare_count < CAROM_MOST_SPARES && Py_SIZE(self) == 2
            && carom_is_own_float(items[0]) && carom_is_own_float(items[1])) {
            carom_spares[carom_spare_count++] = self;
            Py_DECREF(kind);
            return;
        }
        Py_TRASHCAN_BEGIN(self, carom_free_pair)
        for (k = 0; k < Py_SIZE(self); k++) Py_XDECREF(items[k]);
        kind->tp_free(self);
        Py_DECREF(kind);
        Py_TRASHCAN_END
    }
    static void carom_speed_up_pairs(PyObject* kind, binaryfunc add, binaryfunc subtract, binaryfunc multiply) {
        PyNumberMethods* slots = ((PyTypeObject*)kind)->tp_as_number;
        slots->nb_add = add, slots->nb_subtract = subtract, slots->nb_multiply = multiply;
        carom_pair_kind = kind, ((PyTypeObject*)kind)->tp_dealloc = carom_free_pair;
    }

    static initproc carom_method_init;
    static carom_reader carom_read;
    static Py_ssize_t carom_member;
    static PyTypeObject* carom_member_owner;
    /* Assigning to `__init__` replaces this slot, which tells carom_call to stop skipping the method. */
    static inline int carom_init(PyObject* self, PyObject* arguments, PyObject* keywords) {
        return carom_method_init(self, arguments, keywords);
    }
    static newfunc carom_plain_new;
    static PyObject* carom_no_arguments;
    static PyObject* carom_call(PyObject* kind, PyObject* const* given, size_t flags, PyObject* names) {
        PyTypeObject* type = (PyTypeObject*)kind;
        Py_ssize_t k, count = PyVectorcall_NARGS(flags);
        PyObject *made = NULL, *arguments, *keywords;
        if (count == 2 && !names && type->tp_init == carom_init && type->tp_new == carom_plain_new) {
            made = type->tp_new(type, carom_no_arguments, NULL);
            if (made && !(CAROM_AT(made, carom_member) = carom_read(made, given[0], given[1]))) Py_CLEAR(made);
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
    /* Does what CPython would, without searching each base for slots. The base of the slots' owner is compiled. */
    static void carom_free_instance(PyObject* self) {
        PyTypeObject* type = Py_TYPE(self);
        PyMemberDef* member;
        if (type->tp_finalize && type->tp_dealloc == carom_free_instance && PyObject_CallFinalizerFromDealloc(self)) return;
        PyObject_GC_UnTrack(self);
        PyObject_ClearWeakRefs(self);
        for (member = carom_member_owner->tp_members; member->name; member++) Py_CLEAR(CAROM_AT(self, member->offset));
        carom_member_owner->tp_base->tp_dealloc(self);
        if (!PyType_HasFeature(carom_member_owner->tp_base, Py_TPFLAGS_HEAPTYPE)) Py_DECREF(type);
    }
    void carom_set_initializer(PyObject* kind, PyObject* member, carom_reader read) {
        PyTypeObject* type = (PyTypeObject*)kind;
        if (type->tp_init != carom_init) carom_method_init = type->tp_init;
        carom_member = ((PyMemberDescrObject*)member)->d_member->offset, carom_read = read;
        carom_member_owner = (PyTypeObject*)Py_NewRef(PyDescr_TYPE(member));
        carom_plain_new = type->tp_new, carom_no_arguments = PyTuple_New(0);
        type->tp_vectorcall = carom_call, type->tp_init = carom_init, type->tp_dealloc = carom_free_instance;
    }

    static vectorcallfunc carom_whole_method;
    static carom_test carom_quick_test;
    static PyTypeObject* carom_tested_kind;
    static PyObject* carom_shortcut(PyObject* method, PyObject* const* given, size_t flags, PyObject* names) {
        if (PyVectorcall_NARGS(flags) == 2 && !names && Py_IS_TYPE(given[0], carom_tested_kind)
            && Py_IS_TYPE(given[1], carom_tested_kind)) {
            int answer = carom_quick_test(given[0], given[1]);
            return answer >= 0 ? Py_NewRef(answer ? Py_True : Py_False) : carom_whole_method(method, given, 2, NULL);
        }
        return carom_whole_method(method, given, flags, names);
    }
    void carom_set_shortcut(PyObject* method, PyObject* kind, carom_test test) {
        vectorcallfunc* slot = (vectorcallfunc*)((char*)method + Py_TYPE(method)->tp_vectorcall_offset);
        if (!PyVectorcall_Function(method)) return;
        if (*slot != carom_shortcut) carom_whole_method = *slot;
        carom_tested_kind = (PyTypeObject*)Py_NewRef(kind), carom_quick_test = test, *slot = carom_shortcut;
    }
    #endif
    """
    const bint CAROM_HAS_SLOTS
    object carom_pair(object kind, double x, double y)
    void carom_speed_up_pairs(object kind, Operator add, Operator subtract, Operator multiply)


cdef object pair(object kind, double x, double y):
    if CAROM_HAS_SLOTS:
        return carom_pair(kind, x, y)
    made = objects.record(kind, (x, y))
    objects.untrack(made)
    return made


cdef void speed_up_pairs(object kind, Operator add, Operator subtract, Operator multiply) noexcept:
    carom_speed_up_pairs(kind, add, subtract, multiply)
