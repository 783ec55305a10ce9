cimport cython

from ..._pictures.marks cimport Label

ctypedef Py_ssize_t Int

cdef Int RECORD

@cython.final
cdef class Packer:
    cdef object numbers
    cdef list texts
    cdef object view
    cdef double* records
    cdef list figures
    cdef dict offsets
    cdef Mark shown
    cdef Figure last
    cdef Int end, last_offset, figures_end

    @cython.locals(many=Marks, label=Label)
    cdef int add(self, list items, Projection projection, bint panel) except -1
    cdef int add_mark(self, Mark old, Projection projection) except -1
    cdef Int offset_of(self, Figure figure) except -1
    cdef void write(self, double a, double b, double c, double d) noexcept

@cython.locals(packer=Packer)
cpdef tuple pack(list items, Projection projection, double background, bint fitted)
