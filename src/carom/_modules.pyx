"""The binary that holds every compiled module. Once it is imported, Python takes those from it, and not from source."""

from cpython.object cimport PyObject

import sys

cdef extern from "Python.h":
    """
    struct carom_module { const char* name; PyObject* (*start)(void); };
    extern const struct carom_module carom_modules[];
    """
    struct carom_module:
        const char* name
        PyObject* (*start)() noexcept
    const carom_module* carom_modules

    ctypedef struct PyModuleDef
    PyModuleDef* PyModule_GetDef(object module) except NULL
    object PyModule_FromDefAndSpec(PyModuleDef* definition, object spec)
    int PyModule_ExecDef(object module, PyModuleDef* definition) except -1

cdef dict rows = {}
while carom_modules[len(rows)].name != NULL:
    row = len(rows)
    rows[carom_modules[row].name.decode("ascii")] = row


cdef class Importer:
    def find_spec(self, name, path=None, target=None):
        return type(__spec__)(name, self, origin=__file__) if name in rows else None

    def create_module(self, spec):
        return PyModule_FromDefAndSpec(<PyModuleDef*>carom_modules[rows[spec.name]].start(), spec)

    def exec_module(self, module):
        PyModule_ExecDef(module, PyModule_GetDef(module))


sys.meta_path.insert(0, Importer())
