cimport cython

from . cimport hitboxes, rules
from .rules cimport Rule

cdef class SpriteIndex:
    cdef list sprites, rects, bounds, leaves, leaf_boxes
    cdef set killed
    cdef Rule rule

    cdef list measured(self)
    @cython.locals(by_rect=bint, rows=list, killed=set)
    cdef list colliding(self, sprite)

cdef bint any_hitbox(list sprites) except -1
@cython.locals(rule=Rule, low=cython.doublecomplex, high=cython.doublecomplex)
cpdef list colliding(sprite, group, collided, bint first_only, bint kill_each)
cpdef list spritecollide(sprite, group, dokill, collided)
@cython.locals(rule=Rule, index=SpriteIndex, kill_at_once=bint)
cpdef dict groupcollide(groupa, groupb, dokilla, dokillb, collided)
cdef bint kill_indexed(list sprites, group, SpriteIndex index) except -1
cdef list sprites_of(group)
