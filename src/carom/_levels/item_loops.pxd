cimport cython

cdef class ItemBase:
    cdef public object _source, _tile
    cdef public double _x, _y

cpdef str encode(numbers, dict known, new_code)

@cython.locals(
    xx=double, xy=double, yx=double, yy=double, left=double, top=double,
    first_x=cython.longlong, first_y=cython.longlong, dx=cython.longlong, dy=cython.longlong,
    x=cython.longlong, y=cython.longlong, at=Py_ssize_t, known=dict, sources=list, item=ItemBase,
)
cpdef list place_items(list blocks, sources_of, lattice, tile_at, kind, Py_ssize_t most)

@cython.locals(item=ItemBase)
cpdef tuple solids(list items, double dx, double dy)
