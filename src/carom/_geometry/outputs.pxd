# header only
from .._native cimport memory
from .._native.runtime cimport Block

cdef struct CastOutput:
    bint hit, inside, unsure
    double fraction
    double complex normal, point
    Py_ssize_t tag

cdef struct DistanceOutput:
    double distance
    double complex point, other_point, normal

cdef struct PenetrationOutput:
    bint found
    double depth
    double complex normal, move, point

cdef inline CastOutput* cast(Block block, Py_ssize_t index) except NULL nogil:
    return <CastOutput*>memory.room(block, index + 1, sizeof(CastOutput)) + index

cdef inline DistanceOutput* distance(Block block, Py_ssize_t index) except NULL nogil:
    return <DistanceOutput*>memory.room(block, index + 1, sizeof(DistanceOutput)) + index

cdef inline PenetrationOutput* penetration(Block block, Py_ssize_t index) except NULL nogil:
    return <PenetrationOutput*>memory.room(block, index + 1, sizeof(PenetrationOutput)) + index

cdef inline CastOutput* hit(
    CastOutput* output, double fraction, double complex normal, double complex point, Py_ssize_t tag, bint inside
) noexcept nogil:
    output[0] = CastOutput(True, inside, False, fraction, normal, point, tag)
    return output

cdef inline CastOutput* miss(CastOutput* output, bint unsure) noexcept nogil:
    output.hit, output.unsure = False, unsure
    return output
