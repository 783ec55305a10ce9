cimport cython

@cython.final
cdef class Variants:
    cdef Solid shape
    cdef double scale
    cdef list images

    @cython.locals(found=Solid, flip_x=bint, flip_y=bint)
    cdef Solid image(self, int mirror)

@cython.locals(found=Variants)
cdef Variants variants_of(Store store, Solid shape, double scale)
