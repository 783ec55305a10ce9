# header only
from libc.stdint cimport int64_t, uint64_t
from ..._native.libm cimport memset

from ..._broadphase.proxies cimport proxy
from ..._native cimport memory
from ..._native.boxes cimport Box
from ..._geometry.bodies.structs cimport Body
from ..._native.runtime cimport Block

cdef enum:
    ALIVE = 1
    ENABLED = 2
    STATIC = 4
    SENSOR = 8
    FAST = 16
    IGNORING = 32
    CHILD = 64
    SUSPENDED = 128
    STALE = 1
    MOVED = 2
    ASLEEP = 4
    CHANGED = 8
    WAITING = 16
    ALTERED = 32
    DUE = 64
    SAVED = 128
    FLIP_X = 1
    FLIP_Y = 2

cdef struct Traits:
    int64_t id
    uint64_t layer, mask
    int flags, family
    double complex start_position
    double start_angle

cdef struct Extra:
    double complex one_way, surface_motion
    double bounce
    bint has_bounce, driven
    double complex last_move_position
    double last_move_angle
    int64_t last_move_clock, teleport_clock
    double complex tested_position
    double tested_angle

cdef struct Link:
    double complex local_position
    double local_angle, scale, world_scale
    short mirror, world_mirror
    int parent, first_child, next_sibling, previous_sibling, target

cdef struct Placement:
    double complex position, rotation, local_position
    double angle, local_angle, scale
    int slot, mirror

cdef struct SavedRow:
    Body body
    Box box
    Traits traits
    int marks

cdef struct RemovedRow:
    Body body
    Traits traits
    Extra extra
    Link link

cdef inline Traits* traits(Block block, Py_ssize_t count) except NULL nogil:
    return <Traits*>memory.room(block, count, sizeof(Traits))

cdef inline Traits* trait(Block block, Py_ssize_t index) except NULL nogil:
    return traits(block, index + 1) + index

cdef inline Extra* extras(Block block, Py_ssize_t count) except NULL nogil:
    return <Extra*>memory.room(block, count, sizeof(Extra))

cdef inline Extra* extra(Block block, Py_ssize_t index) except NULL nogil:
    return extras(block, index + 1) + index

cdef inline RemovedRow* removed_row(Block block, Py_ssize_t index) except NULL nogil:
    return <RemovedRow*>memory.room(block, index + 1, sizeof(RemovedRow)) + index

cdef inline Link* links(Block block, Py_ssize_t count) except NULL nogil:
    return <Link*>memory.room(block, count, sizeof(Link))

cdef inline Link* link(Block block, Py_ssize_t index) except NULL nogil:
    return links(block, index + 1) + index

cdef inline Placement* placement(Block block, Py_ssize_t index) except NULL nogil:
    return <Placement*>memory.room(block, index + 1, sizeof(Placement)) + index

cdef inline SavedRow* saved_row(Block block, Py_ssize_t index) except NULL nogil:
    return <SavedRow*>memory.room(block, index + 1, sizeof(SavedRow)) + index

cdef inline Body* saved_body(SavedRow* saved) noexcept nogil:
    return &saved.body

cdef inline Traits* saved_traits(SavedRow* saved) noexcept nogil:
    return &saved.traits

cdef inline Link* link_in(RemovedRow* left) noexcept nogil:
    return &left.link

cdef inline Body* body_in(RemovedRow* left) noexcept nogil:
    return &left.body

cdef inline Traits* traits_in(RemovedRow* left) noexcept nogil:
    return &left.traits

cdef inline Extra* extra_in(RemovedRow* left) noexcept nogil:
    return &left.extra

cdef inline void copy_traits(Traits* target, Traits* source) noexcept nogil:
    target[0] = source[0]

cdef inline void copy_extra(Extra* target, Extra* source) noexcept nogil:
    target[0] = source[0]

cdef inline void copy_link(Link* target, Link* source) noexcept nogil:
    target[0] = source[0]

cdef inline void clear_extra(Extra* target) noexcept nogil:
    memset(target, 0, sizeof(Extra))

cdef inline bint can_pair(Traits* a, Traits* b) noexcept nogil:
    return proxy.can_pair(a.layer, a.mask, b.layer, b.mask, a.flags & b.flags & STATIC != 0)

cdef inline bint may_exclude(Traits* traits) noexcept nogil:
    return traits.flags & (IGNORING | CHILD) != 0

cdef inline bint is_enabled(Traits* traits) noexcept nogil:
    return traits.flags & (ENABLED | SUSPENDED) != 0
