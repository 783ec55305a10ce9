cimport cython

cdef class Placed:
    cdef public object _source
    cdef public double _x, _y

cpdef str marks_of(gids, dict known, learn)

@cython.locals(
    xx=double, xy=double, yx=double, yy=double, left=double, top=double, x=double, y=double, dx=double, dy=double,
    at=Py_ssize_t, known=dict, stamps=list, item=Placed,
)
cpdef list stamped(list blocks, stamps_of, lattice, kind, Py_ssize_t most)

@cython.locals(item=Placed)
cpdef tuple solids(list items)
