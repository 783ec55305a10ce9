cimport cython

@cython.locals(
    found=list, above=list, current=list, codes=str, character=Py_UCS4, code=long, passed=Py_ssize_t,
    candidate=Py_ssize_t, above_x=cython.longlong,
    row=cython.longlong, y=cython.longlong, left=cython.longlong, start=cython.longlong, x=cython.longlong,
)
cpdef list blocks(list lines)
