"""The painter for a pygame `Surface`."""

import math
from functools import lru_cache
from typing import Any

import pygame

from ...._shapes.rectangles import AABB
from ..._pictures import colors, views
from ..._pictures.marks import Label
from ..._pictures.projections import Projection, project
from .raster import Raster

_FONT_SCALE = 1.4  # pygame shrinks its built-in font by about this much
_LARGEST_TEXT = 512
_WIDEST_TEXT = 32000


class SurfacePainter:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface

    def projection(self, view: AABB | None) -> Projection:
        if view is None:
            return views.identity(0j, complex(*self._surface.get_size()))
        return views.fitted(view, *self._surface.get_size())

    def paint(self, items: list[Any], projection: Projection, background: int) -> None:
        scene, panel = project(items, projection)
        surface, clip = self._surface, self._surface.get_clip()
        if background & 255 == 255:
            surface.fill(colors.channels(background))
        elif background:
            layer = pygame.Surface(surface.get_size(), pygame.SRCALPHA, 32)
            layer.fill(colors.channels(background))
            surface.blit(layer, (0, 0))
        left, top, right, bottom = (
            round(side) for position in (projection.low, projection.high) for side in (position.real, position.imag)
        )
        surface.set_clip(clip.clip(left, top, right - left, bottom - top))
        try:
            self._paint(scene)
        finally:
            surface.set_clip(clip)
        self._paint(panel)

    def _paint(self, items: list[Any]) -> None:
        if not self._surface.get_clip():
            return
        paint = Raster(pygame, self._surface).paint
        for item in items:
            if type(item) is Label:
                self._draw_text(item)
            else:
                paint(item)

    def _draw_text(self, label: Label) -> None:
        size = min(round(label.size), _LARGEST_TEXT)
        image, ascent = _rendered(label.text[: _WIDEST_TEXT // size], size, label.color)
        x, y = (
            label.position.real - label.align * image.get_width(),
            label.position.imag + views.BASELINE * size - ascent,
        )
        if max(abs(x), abs(y)) < 2**30:
            self._surface.blit(image, (math.floor(x + 0.5), math.floor(y + 0.5)))


@lru_cache(maxsize=128)
def _rendered(text: str, size: int, color: int) -> tuple[pygame.Surface, int]:
    """Keep images and not fonts, which `pygame.quit()` frees."""
    pygame.font.init()
    font = pygame.font.Font(None, max(2, round(size * _FONT_SCALE)))
    image = font.render(text, True, colors.channels(color)[:3]) if font.size(text)[0] else pygame.Surface((0, 0))
    image.set_alpha(color & 255)
    return image, font.get_ascent()
