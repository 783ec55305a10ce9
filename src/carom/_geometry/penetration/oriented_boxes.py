# header only
"""The record of an oriented box: a C struct when compiled."""

from ..._native import memory


class OrientedBox:
    center = 0j
    axis = 0j  # a unit vector
    along = across = 0.0  # half of its length, and half of its width


boxes = memory.view(OrientedBox)
