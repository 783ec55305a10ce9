cimport cython
from .._native cimport Int, Vec, libm as math

cdef class MoveCore:
    cdef Vec _position, _motion, _carried, _up, _normal, _point, _place, _start, _second_point
    cdef double _fraction, _length, _turn, _friction
    cdef int _kinds, _kind
    cdef bint _stuck, _cornered
    cdef object _floor, _hits, _rules, _solid, _second, _places

    @cython.final
    cdef int _make_hits(self) except -1

cdef Vec read_place(place) except *
cpdef tuple deflection_of(MoveCore move)
cpdef read_deflection(MoveCore move, dict stored)
cdef tuple read_rules(rules)
cdef void fill(MoveCore move, Vec position, Vec motion, int kinds, floor, bint stuck) noexcept
cdef void set_hits(MoveCore move, found, rules, Vec up, Vec carried, bint cornered) noexcept
cdef void set_course(MoveCore move, Vec start, places, double turn, double friction) noexcept
cdef tuple places_of(Path path)
cdef hit_of(double fraction, double length, Vec normal, Vec point, collider, Vec motion)
cdef tuple summed(Store store, Path path, before)
@cython.locals(move=MoveCore, kinds=int, kind=int, alone=bint)
cdef MoveCore of(Store store, Path path, Settings settings, bint stuck, Vec start, unreported)
cdef bint is_plain(motion_rows.HitRow* row) noexcept
@cython.locals(alike=bint)
cdef bint are_at_once(motion_rows.HitRow* a, motion_rows.HitRow* b) noexcept
@cython.locals(kind=int, bounce=double, speed=Vec, surface=Vec)
cdef deflected(MoveCore move, Vec velocity, double step)
