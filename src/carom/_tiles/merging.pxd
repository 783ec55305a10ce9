cimport cython

@cython.locals(
    found=list, above=list, current=list, marks=str, character=Py_UCS4, mark=long, passed=Py_ssize_t,
    candidate=Py_ssize_t, above_x=cython.longlong,
    row=cython.longlong, y=cython.longlong, left=cython.longlong, start=cython.longlong, x=cython.longlong,
)
cpdef list blocks(list lines)
