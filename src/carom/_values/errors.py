"""The project's own errors."""


class CaromError(Exception):
    """The base of every error that is carom's own."""


class ShapeError(CaromError, ValueError):
    """The numbers given do not make a shape."""


class LimitError(CaromError, ValueError):
    """A documented limit would be passed."""


class RemovedError(CaromError, RuntimeError):
    """The collider has been removed from its world, so it cannot be changed."""


class BusyError(CaromError, RuntimeError):
    """The world is in use by another call, usually on another thread."""


class StateError(CaromError, ValueError):
    """A pickle or snapshot is damaged, too new, or belongs to another world."""


class LevelError(CaromError, ValueError):
    """A map cannot be read."""


def brief(value: object) -> str:
    """Return a `repr` short enough for a message."""
    try:
        text = repr(value)
    except ValueError:  # an integer with too many digits to print
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 80 else text[:77] + "..."
