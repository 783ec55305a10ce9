"""See the collisions: in pygame, arcade, pyglet, a browser's Canvas or Matplotlib, or as SVG."""

from ._pictures.monitor import Monitor
from ._pictures.picture import ColorLike, Drawable, Picture
from ._targets import draw, to_svg

__all__ = ["ColorLike", "Drawable", "Monitor", "Picture", "draw", "to_svg"]

for _public in Monitor, Picture, draw, to_svg:
    _public.__module__ = __name__
