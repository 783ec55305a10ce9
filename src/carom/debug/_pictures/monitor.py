"""Collision time over the last frames, and its panel."""

from __future__ import annotations

import math
from collections import deque
from typing import TYPE_CHECKING

from ..._values import convert
from ..._values.errors import brief
from .figures import AREA, LINE, Figure, box, polyline
from .marks import PANEL, Label, Mark, mark

if TYPE_CHECKING:
    from ... import Stats

_FIELDS = ("total_ms", "colliders", "box_pairs", "circle_pairs", "exact_pairs", "index", "occupancy")
_LEFT, _TOP, _WIDTH, _HEIGHT, _PADDING = -238, 8, 230, 120, 8
_TEXT_SIZE, _LINE_HEIGHT, _GRAPH_HEIGHT = 10, 14, 44


class Monitor:
    """Keeps the collision time of the last `window` frames. Pass it to `draw` for a graph.

    >>> Monitor().mean_ms
    0.0
    """

    __slots__ = ("__weakref__", "_last", "_times")

    def __init__(self, window: int = 100) -> None:
        self._times: deque[float] = deque(maxlen=min(convert.whole(window, "window", 1), 2**31 - 1))
        self._last: Stats | None = None

    def record(self, stats: Stats) -> None:
        """Add one frame: `monitor.record(world.stats)`, after `world.step()` or `world.pairs()`."""
        if not hasattr(stats, "total_ms"):
            raise TypeError(f"stats must be a world's Stats, not {brief(stats)}; pass world.stats")
        self._times.append(convert.size(stats.total_ms, "stats.total_ms", ValueError))
        self._last = stats

    @property
    def window(self) -> int:
        """How many frames are kept."""
        return self._times.maxlen or 0

    @property
    def last(self) -> Stats | None:
        """The latest `Stats`, which counts the pairs left after each stage; `None` before the first."""
        return self._last

    @property
    def mean_ms(self) -> float:
        """The mean time of a frame; 0 before the first."""
        return math.fsum(self._times) / len(self._times) if self._times else 0.0

    @property
    def p99_ms(self) -> float:
        """The 99th percentile of the times; 0 before the first."""
        return sorted(self._times)[(99 * len(self._times) - 1) // 100] if self._times else 0.0

    @property
    def max_ms(self) -> float:
        """The time of the slowest frame; 0 before the first."""
        return max(self._times, default=0.0)

    def __len__(self) -> int:
        return len(self._times)

    def __bool__(self) -> bool:
        """Keep `if monitor: monitor.record(...)` from skipping a monitor that is still empty."""
        return True

    def __repr__(self) -> str:
        return f"<Monitor of {len(self)} frames, mean {self.mean_ms:.3f} ms>"

    def __str__(self) -> str:
        last = self._last
        if last is None:
            return "no frames recorded"
        times = f"mean {self.mean_ms:.2f}, p99 {self.p99_ms:.2f}, max {self.max_ms:.2f} ms"
        if not all(hasattr(last, field) for field in _FIELDS):
            return times
        occupancy = f", {last.occupancy:.1f} a cell" if last.occupancy else ""
        return (
            f"{times}\n{last.colliders:,} colliders\nindex: {last.index}{occupancy}\n"
            f"box {last.box_pairs}, circle {last.circle_pairs}, exact {last.exact_pairs}"
        )


def panel(monitor: Monitor) -> list[Mark | Label]:
    """Return the monitor's text over a graph of its times, whose top is the slowest frame."""
    corner = complex(_LEFT, _TOP)
    items: list[Mark | Label] = [mark(Figure([box(AREA, 0, 0, _WIDTH, _HEIGHT)]), corner, 1, 0x10141CD8, 0, 0, PANEL)]
    for row, line in enumerate(str(monitor).splitlines()):
        position = corner + complex(_PADDING, _PADDING + row * _LINE_HEIGHT)
        items.append(Label(line, position, 0xE8ECF4FF, _TEXT_SIZE, 0.0, PANEL, 0))
    width, rise = _WIDTH - 2 * _PADDING, _GRAPH_HEIGHT / (monitor.max_ms or 1.0)
    step = width / max(monitor.window - 1, 1)
    mean = [(0, -monitor.mean_ms * rise), (width, -monitor.mean_ms * rise)]
    times = [(width - age * step, -time * rise) for age, time in enumerate(reversed(monitor._times))]
    base = corner + complex(_PADDING, _HEIGHT - _PADDING)
    for points, color in (mean, 0x687088FF), (times, 0x5FE08AFF):
        if len(points) > 1:
            items.append(mark(Figure([polyline(LINE, points)]), base, 1, 0, color, 0, PANEL))
    return items
