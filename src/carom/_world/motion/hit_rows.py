"""The record of one hit in a move: a C struct when compiled."""

from ..._native import memory

# What a hit is to the mover. Top-down, everything is a wall. A solid that gives way takes none of the mover's speed.
WALL, FLOOR, CEILING, GAVE_WAY = 0, 1, 2, 3


class HitRow:
    slot = kind = 0
    fraction = length = bounce = 0.0
    normal = point = surface_motion = 0j
    gives = False  # the surface's motion is passed on to the mover's velocity


row = memory.item(HitRow)
