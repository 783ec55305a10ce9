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

    cancelled = False

    def run(self, part: int) -> int:
        raise NotImplementedError

    def cancel(self) -> None:
        self.cancelled = True

    def __call__(self, part: int) -> None:
        try:
            self.run(part)
        except BaseException:
            self.cancelled = True
            raise


def poll() -> int:
    """Let Ctrl-C interrupt a long kernel. The interpreter does that by itself."""
    return 0
