"""Memory, a busy flag and work that runs without the GIL. `runtime.pyx` is the compiled twin."""

import _thread
from typing import Any

COMPILED = False


class Block:
    """Growable, zeroed storage for one kind of record. `rows` gives typed views of it."""

    __slots__ = ("items",)

    def __init__(self) -> None:
        self.items: list[Any] = []

    def release(self) -> None:
        self.items = []


class Flag:
    """Marks something as in use, without ever waiting."""

    __slots__ = ("_lock",)

    def __init__(self) -> None:
        self._lock = _thread.allocate_lock()

    def take(self) -> bool:
        return self._lock.acquire(False)

    def drop(self) -> None:
        self._lock.release()


class Task:
    """Work in parts that threads may run side by side. Calling it releases the GIL."""

    def run(self, part: int) -> int:
        raise NotImplementedError

    def cancel(self) -> None:
        """Make the next `poll` in `run` raise. Uncompiled, no task runs on a second thread."""

    def __call__(self, part: int) -> None:
        self.run(part)


def poll() -> int:
    """Let Ctrl-C interrupt a long kernel. A call costs about as much as testing one pair."""
    return 0
