"""Keeps a game's text large enough to read on a small screen."""

from __future__ import annotations

from typing import Literal

from carom import AABB, PointLike
from carom.debug import ColorLike, Picture

CHARACTER_WIDTH, LINE_HEIGHT = 0.62, 1.25  # as shares of the text's size


class LegiblePicture(Picture):
    """Enlarges any text below the size `smallest`, and moves it if it would then cross the edge of the view."""

    def __init__(self, view: AABB, background: ColorLike, smallest: float) -> None:
        super().__init__(view, background)
        self.smallest = smallest

    def text(
        self,
        text: str,
        position: PointLike,
        color: ColorLike = "white",
        size: float = 16.0,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        if size < self.smallest and self.view is not None and (lines := text.splitlines()):
            size, (x, y), view = self.smallest, position, self.view
            width, height = CHARACTER_WIDTH * size * max(map(len, lines)), LINE_HEIGHT * size * len(lines)
            before = width * {"left": 0, "center": 0.5, "right": 1}[align]
            x = max(min(x, view.max_x - width + before), view.min_x + before)
            position = x, min(y, view.max_y - height)
        super().text(text, position, color, size, align)
