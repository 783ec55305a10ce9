"""What a host sees of a game, and what the games share: settings, score and self-play."""

from __future__ import annotations

from abc import ABC, abstractmethod
from random import Random
from typing import Any, ClassVar, Final, NamedTuple

from carom import AABB, Circle, Schedule, World
from carom.debug import Monitor, Picture

from ._legible import LegiblePicture
from ._sparks import Sparks

STEP = 1 / 60  # seconds an update; the games' speeds are in pixels an update
WIDTH, HEIGHT = 960, 600
SCREEN, LIFE = AABB(0, 0, WIDTH, HEIGHT), Circle((0, 0), 6)
INDEXES: Final = ("auto", "grid", "quadtree", "brute")
ALIASES = {"a": "left", "d": "right", "w": "up", "s": "down", "=": "+"}
NAMED_KEYS = {"up", "down", "left", "right", "space", "enter", "return", "backspace"}
SMALL_SCREEN = 16  # a `smallest_text` above this leaves no room for the monitor's panel
NIGHT, WHITE, GRAY, GOLD, RED = "#0d1220", "#f4f6fb", "#8c98b8", "#ffcf4d", "#ff5d6c"
GREEN, CYAN, VIOLET = "#5fe3a1", "#4fd2ff", "#b48cff"


class Input(NamedTuple):
    """The keys that are down, those that went down since the last update, and the mouse or finger."""

    held: frozenset[str] = frozenset()
    pressed: frozenset[str] = frozenset()
    pointer: tuple[float, float] | None = None
    pointer_down: bool = False

    def axis(self, less: str, more: str) -> int:
        """Return -1, 0 or 1 for a pair of opposite keys."""
        return (more in self.held) - (less in self.held)


def holding(**keys: object) -> Input:
    """Return the input of a player who holds the keys that are true."""
    return Input(frozenset(key for key, down in keys.items() if down))


def paint_lives(picture: Picture, lives: int, color: str, left: float = 0) -> None:
    """Draw a row of dots under the score."""
    picture.add_many(LIFE, [(left + 23 + 20 * life, 84) for life in range(lives)], fill=color)


class Control(NamedTuple):
    """A key, what it does and what its cap shows. With `touch` it plays the game, and deserves a button."""

    key: str
    label: str
    symbol: str
    touch: bool = False


SETTINGS = (
    Control("o", "Overlay", "O"),
    Control("b", "Bounds", "B"),
    Control("g", "Cells", "G"),
    Control("i", "Index", "I"),
    Control("r", "Restart", "R"),
)
COUNTING = (Control("+", "More", "+"), Control("-", "Fewer", "-"))


class Game(ABC):
    """A host calls `update` sixty times a second, and paints what `draw` returns."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    controls: ClassVar[tuple[Control, ...]]
    counts: ClassVar[tuple[int, ...]] = ()
    _halves: ClassVar[tuple[str, ...]] = ()  # the keys that a finger holds on the left and right halves of the game
    _usual_count: ClassVar[int | None] = None
    _most: ClassVar[int] = 0
    size = (WIDTH, HEIGHT)

    def __init__(self, *, seed: int = 0, count: int | None = None, index: str = "auto") -> None:
        self.random = Random(seed)
        self._seeds = Random(seed)  # of a person's games, which must not depend on how long the demo played itself
        self.world: World[Any] = World()
        self.monitor = Monitor()
        self.sparks = Sparks()
        self.touch_screen = False
        self.smallest_text = 0.0
        self._index = ""
        self._count: int | None = None
        self.index = index
        self.count = self._usual_count if count is None else count
        self.self_playing = True
        self.overlay = self.show_bounds = self.show_cells = self.schedule = False
        self.frame = self.score = self.best = 0
        self.restart()

    @abstractmethod
    def _start(self) -> None:
        """Fill the empty world for a new game."""

    @abstractmethod
    def _play(self, keys: Input) -> None:
        """Advance by one step."""

    @abstractmethod
    def _autopilot(self) -> Input:
        """Return what a player would do now."""

    @abstractmethod
    def _paint(self, picture: Picture) -> None:
        """Draw the game. To scroll, move `picture.view`."""

    @abstractmethod
    def _details(self) -> dict[str, Any]:
        """Return this game's part of `status`."""

    @property
    def keys(self) -> frozenset[str]:
        """Every key that the game answers to."""
        keys = {control.key for control in self.controls} | {"up", "down", "left", "right", "space"}
        return frozenset(keys | {alias for alias, key in ALIASES.items() if key in keys})

    def _thumbs(self) -> tuple[list[str], list[str]]:
        """Return the keys of the touch buttons for each thumb. The left thumb moves, and the right one acts."""
        touch = [control for control in self.controls if control.touch]
        moving = [key for key, label, _, _ in touch if key in ("left", "right") or label in ("Up", "Down")]
        return moving, [control.key for control in reversed(touch) if control.key not in moving]

    @property
    def index(self) -> str:
        """The name of the world's index."""
        return self._index

    @index.setter
    def index(self, name: str) -> None:
        if name not in INDEXES:
            raise ValueError(f"index must be one of {', '.join(INDEXES)}, not {name!r}")
        self.world.index = INDEXES[INDEXES.index(name)]
        if name != self._index:
            self._index, self.monitor = name, Monitor()

    @property
    def count(self) -> int | None:
        """How many shapes or balls there are from the next update on; `None` in a game that has no count."""
        return self._count

    @count.setter
    def count(self, count: int | None) -> None:
        if not self.counts:
            if count is not None:
                raise ValueError(f"count is {count!r}, but {self.name} has no count; swarm, pinball and survivors do")
        elif not isinstance(count, int) or not 1 <= count <= self._most:
            raise ValueError(f"count must be a whole number from 1 to {self._most:,}, not {count!r}")
        if count != self._count:
            self._count, self.monitor = count, Monitor()

    @property
    def schedule(self) -> bool:
        """Whether slow colliders are tested less often."""
        return self.world.schedule is not None

    @schedule.setter
    def schedule(self, on: bool) -> None:
        if bool(on) != self.schedule:
            self.world.schedule, self.monitor = Schedule() if on else None, Monitor()

    def restart(self) -> None:
        """Begin a new game, keeping the settings and the best score."""
        if not self.self_playing:
            self.random.seed(self._seeds.getrandbits(64))
        self.world.clear()
        self.score, self.over = 0, False
        self._announce("")
        self._start()

    def _announce(self, text: str, *, over: bool = False) -> None:
        """Show a banner for two seconds. With `over`, a new game begins after it."""
        if not self.over:
            self.banner, self.banner_until, self.over = text, self.frame + (180 if over else 120), over

    def update(self, keys: Input | None = None) -> None:
        """Advance by one step. The game plays itself until someone presses a key or the pointer."""
        keys = keys or Input()
        pressed = frozenset(ALIASES.get(key, key) for key in keys.pressed)
        held = pressed.union(ALIASES.get(key, key) for key in keys.held)
        for key in sorted(pressed):
            self._change_setting(key)
        if self.self_playing and (keys.pointer_down or any(map(self._starts_play, held))):
            self.self_playing, self.best = False, 0
            self.restart()
        if self.over and self.frame >= self.banner_until:
            self.restart()
        if not self.over:
            self._play(self._autopilot() if self.self_playing else keys._replace(held=held, pressed=pressed))
            self.monitor.record(self.world.stats)
        self.sparks.update()
        self.best = max(self.best, self.score)
        self.frame += 1

    def _starts_play(self, key: str) -> bool:
        """Any key does, but for the settings, and for keys such as Alt and Tab, which are meant for the system."""
        is_setting = any(control.key == key and not control.touch for control in self.controls)
        return not is_setting and (len(key) == 1 or key in NAMED_KEYS)

    def _change_setting(self, key: str) -> None:
        """Answer a key that is not for playing."""
        match key:
            case "o":
                self.overlay = not self.overlay
            case "b":
                self.show_bounds = not self.show_bounds
            case "g":
                self.show_cells = not self.show_cells
            case "i":
                self.index = INDEXES[(INDEXES.index(self.index) + 1) % len(INDEXES)]
                self._announce(f"Index: {self.index}")
            case "r":
                self.restart()
            case "+" if self.count:
                self.count = min((count for count in self.counts if count > self.count), default=self.count)
            case "-" if self.count:
                self.count = max((count for count in self.counts if count < self.count), default=self.count)

    def draw(self) -> Picture:
        """Return this frame, for `carom.debug.draw` or `to_svg`."""
        picture = LegiblePicture(SCREEN, NIGHT, self.smallest_text)
        self._paint(picture)
        self.sparks.paint(picture)
        assert picture.view is not None
        left, top = picture.view.min_x, picture.view.min_y
        if self.overlay or self.show_bounds or self.show_cells:
            small = self.smallest_text > SMALL_SCREEN
            picture.add(picture.view, fill=NIGHT + ("60" if small else "b0"))
            monitor = self.monitor if self.overlay and not small else None
            picture.overlay(
                self.world, bounds=self.show_bounds, index=self.show_cells, contacts=self.overlay, monitor=monitor
            )
        picture.text(f"{self.score:,}", (left + 16, top + 12), WHITE, size=30)
        invitation = "Touch to play" if self.touch_screen else "Press a key to play"
        caption = invitation if self.self_playing else f"Best {self.best:,}"
        for shift, color in (2, NIGHT), (0, WHITE):  # the shadow keeps it legible over a crowd
            picture.text(caption, (left + 16 + shift, top + 44 + shift), color, size=14)
        if self.banner and self.frame < self.banner_until:
            picture.text(self.banner, (left + WIDTH / 2 + 2, top + 142), NIGHT, size=40, align="center")
            picture.text(self.banner, (left + WIDTH / 2, top + 140), GOLD, size=40, align="center")
        return picture

    def status(self) -> dict[str, Any]:
        """Return the state of play as plain values."""
        game = ("name", "frame", "self_playing", "score", "count", "index", "overlay")
        stages = ("colliders", "box_pairs", "circle_pairs", "exact_pairs")
        return (
            {name: getattr(self, name) for name in game}
            | {name: getattr(self.world.stats, name) for name in stages}
            | self._details()
        )
