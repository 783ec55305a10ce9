cimport cython

@cython.locals(
    found=list, above=list, current=list, marks=str, character=Py_UCS4, mark=long, passed=Py_ssize_t, at=Py_ssize_t,
    row=cython.longlong, y=cython.longlong, left=cython.longlong, start=cython.longlong, x=cython.longlong,
)
cpdef list blocks(list lines)
