cimport cython

from . cimport hitboxes, rules
from .rules cimport Rule

cdef class Crowd:
    cdef list sprites, rects, reaches, leaves, leaf_boxes
    cdef Rule rule

    cdef list measured(self)
    @cython.locals(by_rect=bint, rows=list)
    cdef list colliding(self, sprite, set gone)

cdef bint any_hitbox(list sprites) except -1
@cython.locals(rule=Rule, low=cython.doublecomplex, high=cython.doublecomplex)
cpdef list colliding(sprite, group, collided, bint first_only)
@cython.locals(rule=Rule, crowd=Crowd)
cpdef dict between(groupa, groupb, dokillb, collided)
cdef bint kill_quietly(list sprites, group, set gone) except -1
