cimport cython

cdef object _Rect

cdef class SpriteIndex:
    cdef list sprites, rects, bounds, leaves, leaf_boxes
    cdef set killed
    cdef Rule rule

    cdef list measured(self)
    @cython.locals(by_rect=bint, rows=list, killed=set)
    cdef list colliding(self, sprite)

@cython.locals(areas=AreaRule)
cdef rect_of(sprite, Rule rule)
@cython.locals(areas=AreaRule)
cdef list rects_of(list sprites, Rule rule)
@cython.locals(rule=Rule, areas=AreaRule, low=cython.doublecomplex, high=cython.doublecomplex)
cpdef list colliding(sprite, group, collided, bint first_only, bint kill_each)
cpdef list spritecollide(sprite, group, dokill, collided)
@cython.locals(rule=Rule, index=SpriteIndex, kill_at_once=bint)
cpdef dict groupcollide(groupa, groupb, dokilla, dokillb, collided)
cdef bint kill_indexed(list sprites, group, SpriteIndex index) except -1
cdef list listed(group)
cdef list sprites_of(group)
