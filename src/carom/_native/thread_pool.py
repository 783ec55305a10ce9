"""A few threads, shared by all worlds, that run the parts of a large call."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .runtime import COMPILED, Task

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

MOST_THREADS = 64
_DEFAULT_THREADS = 8  # memory, not arithmetic, limits a frame beyond this


def size(threads: int | None) -> int:
    """Return how many threads a large call may use."""
    if not COMPILED or sys.platform in ("emscripten", "wasi"):
        return 1
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _DEFAULT_THREADS)
    return min(threads, MOST_THREADS)


@functools.cache
def _executor() -> ThreadPoolExecutor:
    from concurrent.futures import ThreadPoolExecutor  # noqa: PLC0415 - slow to import, and most games need no thread

    return ThreadPoolExecutor(MOST_THREADS, "carom")


def run(tasks: Sequence[Task], part: int) -> None:
    """Run one part of each task, the first on this thread. No thread is still at work when this returns or raises."""
    futures: list[Future[None]] = []
    try:
        for task in tasks[1:]:
            futures.append(_executor().submit(task, part))
    except RuntimeError:  # there is no thread to be had, so empty the queue and do the rest here
        _shut_down()
    try:
        for task in (tasks[0], *tasks[len(futures) + 1 :]):
            task(part)
        for task, future in zip(tasks[1:], futures, strict=False):
            task(part) if future.cancel() else future.result()
    except BaseException:
        for task, future in zip(tasks[1:], futures, strict=False):
            while not (future.cancel() or future.done()):
                with contextlib.suppress(BaseException):  # a second Ctrl-C must not free memory that is in use
                    task.cancel()
                    future.exception(0.01)
        raise


def _shut_down() -> None:
    """End the threads. Python warns of a fork while the system counts one, as it does for a moment after a join."""
    if _executor.cache_info().currsize:
        _executor().shutdown(cancel_futures=True)
        _executor.cache_clear()
        time.sleep(0.01)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_shut_down)
