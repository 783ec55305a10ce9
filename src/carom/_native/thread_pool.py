"""A few threads, shared by all worlds, that run the parts of a large call.

Ctrl-C may come between any two lines, so each step here is one call into C, and is safe to repeat.
`concurrent.futures` cannot do this job: Ctrl-C inside `submit` can leave one of its locks held for ever.
"""

from __future__ import annotations

import _thread
import contextlib
import os
import sys
import time
from _queue import Empty, SimpleQueue  # `queue` would import `threading` and `heapq` as well
from collections import deque
from collections.abc import Sequence

from .runtime import COMPILED, Task

MOST_THREADS = 64
_DEFAULT_THREADS = 8  # memory, not arithmetic, limits a frame beyond this
_IDLE_SECONDS = 5.0
_ENDING_SECONDS = 2.0  # the longest that a fork waits for threads to end


class _Job:
    """One part of one task. Whoever claims it first, the caller or a worker, runs it."""

    def __init__(self, task: Task, part: int) -> None:
        self.task: Task | None = task
        self.part = part
        self.claims: dict[str, bool] = {}
        self.error: BaseException | None = None
        self.finished = _thread.allocate_lock()
        self.finished.acquire()

    def claim(self, by_caller: bool) -> bool:
        return self.claims.setdefault("by caller", by_caller) == by_caller

    def work(self) -> None:
        try:
            if self.claim(False) and self.task is not None:
                self.task(self.part)
        except BaseException as error:
            self.error = error
        self.task = None
        self.finished.release()

    def wait(self) -> None:
        while self.task is not None:
            self.finished.acquire(timeout=0.05)


_jobs: SimpleQueue[_Job | None] = SimpleQueue()
_workers: set[object] = set()  # a token for each
_ending: deque[int] = deque(maxlen=4 * MOST_THREADS)  # the system's numbers for the last threads to leave


def size(threads: int | None) -> int:
    """Return how many threads a large call may use."""
    if not COMPILED or sys.platform in ("emscripten", "wasi"):
        return 1
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _DEFAULT_THREADS)
    return min(threads, MOST_THREADS)


def run(tasks: Sequence[Task], part: int) -> None:
    """Run one part of each task, the first on this thread. No thread is still at work when this returns or raises."""
    jobs = [_Job(task, part) for task in tasks[1:]]
    try:
        _start_workers(len(jobs))
        for job in jobs if _workers else ():
            _jobs.put(job)
        tasks[0](part)
        for task, job in zip(tasks[1:], jobs, strict=True):
            if job.claim(True):
                job.task = None
                task(part)
            job.wait()
            if job.error is not None:
                raise job.error
    except BaseException:
        while jobs:
            with contextlib.suppress(BaseException):  # a second Ctrl-C must not free memory that a worker still uses
                for task in tasks:
                    task.cancel()
                if jobs[-1].claim(True):
                    jobs[-1].task = None
                jobs[-1].wait()
                jobs.pop()
        raise


def _start_workers(count: int) -> None:
    while len(_workers) < count:
        token = object()
        try:
            _workers.add(token)
            _thread.start_new_thread(_serve, (token,))
        except BaseException as error:
            _workers.discard(token)
            if not isinstance(error, RuntimeError | MemoryError):  # those say that the system has no thread to give
                raise
            return


def _serve(token: object) -> None:
    _workers.add(token)
    with contextlib.suppress(Empty):
        while (job := _jobs.get(timeout=_IDLE_SECONDS)) is not None:
            job.work()
    _ending.append(_thread.get_native_id() if sys.platform == "linux" else 0)
    _workers.discard(token)


def _end_workers() -> None:
    """End the threads. Python warns of a fork while the system counts one, as it does just after its last line."""
    deadline = time.monotonic() + _ENDING_SECONDS
    while _workers and time.monotonic() < deadline:
        if _jobs.empty():
            _jobs.put(None)
        time.sleep(0.0001)
    if _ending and sys.platform != "linux":
        time.sleep(0.01)  # there is no list of threads to watch
    while _ending:
        entry = f"/proc/self/task/{_ending.pop()}"
        while os.access(entry, os.F_OK) and time.monotonic() < deadline:
            time.sleep(0.0001)
    with contextlib.suppress(Empty):  # the callers run the jobs that are left
        while True:
            _jobs.get_nowait()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_end_workers, after_in_child=_workers.clear)
