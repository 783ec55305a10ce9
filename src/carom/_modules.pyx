"""The binary that holds every compiled module. Once it is imported, Python takes those from it, and not from source."""

from cpython.object cimport PyObject

import os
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
    PyModuleDef* PyModule_GetDef(object module) except? NULL
    object PyModule_FromDefAndSpec(PyModuleDef* definition, object spec)
    int PyModule_ExecDef(object module, PyModuleDef* definition) except -1

cdef str folder = os.path.dirname(__file__)
rows = {}  # the browser's build reads the names
while carom_modules[len(rows)].name != NULL:
    rows.setdefault(carom_modules[len(rows)].name.decode("ascii"), len(rows))


cdef class Importer:
    """A row with no `start` is a package with no code, which is quicker made here than read from its file."""

    def find_spec(self, name, path=None, target=None):
        if name not in rows:
            return None
        spec = type(__spec__)(name, self, origin=__file__)
        if carom_modules[rows[name]].start == NULL:
            spec.submodule_search_locations = [os.sep.join([folder, *name.split(".")[1:]])]
        return spec

    def create_module(self, spec):
        cdef int row = rows[spec.name]
        if carom_modules[row].start != NULL:
            return PyModule_FromDefAndSpec(<PyModuleDef*>carom_modules[row].start(), spec)

    def exec_module(self, module):
        cdef PyModuleDef* definition = PyModule_GetDef(module)
        if definition != NULL:
            PyModule_ExecDef(module, definition)


sys.meta_path.insert(0, Importer())
