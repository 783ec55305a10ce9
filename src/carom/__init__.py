"""2D collision detection for games and interactive graphics.

>>> import carom
>>> ball = carom.Circle((0, 0), 5)
>>> ball.contact(carom.AABB(3, -10, 20, 20)).push
Vec2(-2.0, 0.0)
"""

__version__ = "0.1.0"

TYPE_CHECKING = False  # importing `typing` for this alone would take longer than all the rest
if TYPE_CHECKING:
    from . import debug as debug
    from . import ldtk as ldtk
    from . import pygame as pygame
    from . import tiled as tiled
    from ._public import *  # noqa: F403
else:
    try:
        import carom._modules  # the compiled modules, if there are any
    except ModuleNotFoundError:
        __import__("carom._native.notice", fromlist=["_"]).say_uncompiled()
    else:
        del carom

    # These are slow to load, and the core does not need them.
    _HOMES = {
        "Batch": "_world.batch",
        "BatchMove": "_motion.crowd.batch_move",
        "Move": "_motion.result",
        "Mover": "_motion.mover",
        "Navigator": "_world.navigation.navigator",
        "Terrain": "_world.terrain",
        "TileMap": "_world.tile_map",
        "fill": "_shapes.areas",
        "from_geo": "_shapes.geo",
        "svg_path": "_shapes.svg",
        "tiles": "_tiles",
        "trace": "_trace",
    }

    def __getattr__(name: str) -> object:
        """Load the library at first use, so that a program pays for it only if it runs that far."""
        if name in ("debug", "ldtk", "pygame", "tiled"):
            return __import__(f"carom.{name}", fromlist=["_"])
        if name == "__all__" or not name.startswith("_"):
            public = __import__("carom._public", fromlist=["_"])
            globals().update(
                {each: getattr(public, each) for each in ("__all__", *public.__all__) if each not in _HOMES}
            )
        if name in _HOMES:
            globals()[name] = getattr(__import__(f"carom.{_HOMES[name]}", fromlist=["_"]), name)
        if name not in globals():
            raise AttributeError(f"module 'carom' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})


del TYPE_CHECKING
