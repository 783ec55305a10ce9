# header only
from ..._native cimport memory
from ..._native.boxes cimport Box
from ..._native.runtime cimport Block

cdef struct PiecePair:
    Box box
    Py_ssize_t number, obstacle, mine, theirs, partner
    int side
    bint hit, touching
    double enter, leave
    double complex normal

cdef struct Region:
    Box box
    Py_ssize_t first, count, first_border, end_border, obstacle, mine, theirs
    double slop, inflation

cdef struct Branch:
    Box box
    Py_ssize_t parent, count, child

cdef struct Border:
    Box box
    double complex normal, center
    double reach
    bint curved

cdef struct Exit:
    double squared
    double complex move, normal
    double inflation, spare

cdef inline PiecePair* pair(Block block, Py_ssize_t index) except NULL nogil:
    return <PiecePair*>memory.room(block, index + 1, sizeof(PiecePair)) + index

cdef inline Region* region(Block block, Py_ssize_t index) except NULL nogil:
    return <Region*>memory.room(block, index + 1, sizeof(Region)) + index

cdef inline Branch* branches(Block block, Py_ssize_t count) except NULL nogil:
    return <Branch*>memory.room(block, count, sizeof(Branch))

cdef inline Border* border(Block block, Py_ssize_t index) except NULL nogil:
    return <Border*>memory.room(block, index + 1, sizeof(Border)) + index

cdef inline Exit* exits(Block block, Py_ssize_t count) except NULL nogil:
    return <Exit*>memory.room(block, count, sizeof(Exit))
