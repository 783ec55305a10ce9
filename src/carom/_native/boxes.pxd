# header only
from .libm cimport fabs, inf, sqrt

from . cimport memory, vec
from .runtime cimport Block

cdef struct Box:
    double min_x, min_y, max_x, max_y

cdef struct Probe:
    double min_x, min_y, max_x, max_y
    double complex across
    double middle, width

cdef inline Box* boxes(Block block, Py_ssize_t count) except NULL nogil:
    return <Box*>memory.room(block, count, sizeof(Box))

cdef inline Box* box(Block block, Py_ssize_t index) except NULL nogil:
    return boxes(block, index + 1) + index

cdef inline Box of(double min_x, double min_y, double max_x, double max_y) noexcept nogil:
    cdef Box made
    made.min_x, made.min_y, made.max_x, made.max_y = min_x, min_y, max_x, max_y
    return made

cdef inline Box empty() noexcept nogil:
    return of(inf, inf, -inf, -inf)

cdef inline Box around(double complex center, double half_x, double half_y) noexcept nogil:
    return of(center.real - half_x, center.imag - half_y, center.real + half_x, center.imag + half_y)

cdef inline Box union "carom_box_union"(Box a, Box b) noexcept nogil:
    return of(min(a.min_x, b.min_x), min(a.min_y, b.min_y), max(a.max_x, b.max_x), max(a.max_y, b.max_y))

cdef inline Box grown(Box a, double margin) noexcept nogil:
    return of(a.min_x - margin, a.min_y - margin, a.max_x + margin, a.max_y + margin)

cdef inline Box moved(Box a, double complex by) noexcept nogil:
    return of(a.min_x + by.real, a.min_y + by.imag, a.max_x + by.real, a.max_y + by.imag)

cdef inline double complex center(Box a) noexcept nogil:
    return vec.of(0.5 * (a.min_x + a.max_x), 0.5 * (a.min_y + a.max_y))

cdef inline double complex half(Box a) noexcept nogil:
    return vec.of(0.5 * (a.max_x - a.min_x), 0.5 * (a.max_y - a.min_y))

cdef inline double size(Box a) noexcept nogil:
    return max(a.max_x - a.min_x, a.max_y - a.min_y)

cdef inline double magnitude(Box a) noexcept nogil:
    return max(-a.min_x, -a.min_y, a.max_x, a.max_y)

cdef inline bint overlap(Box a, Box b) noexcept nogil:
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) & (b.min_y <= a.max_y)

cdef inline double gap(Box a, Box b) noexcept nogil:
    cdef double x = max(0.0, a.min_x - b.max_x, b.min_x - a.max_x)
    cdef double y = max(0.0, a.min_y - b.max_y, b.min_y - a.max_y)
    return sqrt(x * x + y * y)

cdef inline Probe probe(Box a, double complex across, double middle, double width) noexcept nogil:
    cdef Probe made
    made.min_x, made.min_y, made.max_x, made.max_y = a.min_x, a.min_y, a.max_x, a.max_y
    made.across, made.middle, made.width = across, middle, width
    return made

cdef inline bint in_box(Probe p, Box b) noexcept nogil:
    return (p.min_x <= b.max_x) & (b.min_x <= p.max_x) & (p.min_y <= b.max_y) & (b.min_y <= p.max_y)

cdef inline bint meets(Probe p, Box b) noexcept nogil:
    return in_box(p, b) and in_band(p, b)

cdef inline bint in_band(Probe p, Box b) noexcept nogil:
    cdef double off = p.across.real * (b.min_x + b.max_x) + p.across.imag * (b.min_y + b.max_y) - 2 * p.middle
    return fabs(off) <= 2 * p.width + fabs(p.across.real) * (b.max_x - b.min_x) + fabs(p.across.imag) * (b.max_y - b.min_y)
