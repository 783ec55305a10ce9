# header only
from ..._native cimport memory
from ..._native.boxes cimport Box
from ..bodies.structs cimport Body
from ..._native.runtime cimport Block

cdef enum:
    MISS = 0
    HIT = 1
    UNSURE = 2

cdef struct Obstacle:
    Body* body
    Box box
    Py_ssize_t tag
    double complex one_way
    double slop

cdef struct PiecePair:
    Box box
    Py_ssize_t number, obstacle, mine, theirs, partner
    int side
    bint hit, touching
    double enter, leave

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

cdef struct Edge:
    double complex low, high, normal
    bint opens, doubled
    Py_ssize_t partner
    double since
    int height

cdef inline Obstacle* obstacles(Block block, Py_ssize_t count) except NULL nogil:
    return <Obstacle*>memory.room(block, count, sizeof(Obstacle))

cdef inline Obstacle* obstacle(Block block, Py_ssize_t index) except NULL nogil:
    return obstacles(block, index + 1) + index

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

cdef inline Edge* edge(Block block, Py_ssize_t index) except NULL nogil:
    return <Edge*>memory.room(block, index + 1, sizeof(Edge)) + index
