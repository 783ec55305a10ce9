"""A few threads, shared by all worlds, that run the parts of a large call."""

from __future__ import annotations

import _thread
import os
import sys
import time
from collections import deque
from collections.abc import Sequence

from .runtime import COMPILED, Task

MOST_THREADS = 64
_DEFAULT_THREADS = 8  # memory, not arithmetic, limits a frame beyond this
_IDLE_SECONDS = 5.0
_ENDING_SECONDS = 2.0  # the longest that a fork waits for threads to end


class _Worker:
    """A thread that runs one part at a time, and ends when it has been idle for a while."""

    def __init__(self) -> None:
        self.job: tuple[Task, int] | None = None
        self.error: BaseException | None = None
        self.busy = False
        self.wake, self.done = _thread.allocate_lock(), _thread.allocate_lock()
        self.wake.acquire()
        self.done.acquire()
        _thread.start_new_thread(self.serve, ())

    def serve(self) -> None:
        while True:
            if not self.wake.acquire(timeout=_IDLE_SECONDS):
                try:
                    _idle.remove(self)
                except ValueError:  # a caller has just taken it
                    continue
                _note_ending()
                return
            leaving = self.job is None
            if leaving:
                _note_ending()
            self.work()
            self.busy = False
            self.done.release()
            if leaving:
                return

    def work(self) -> None:
        job, self.job = self.job, None
        try:
            if job is not None:
                job[0](job[1])
        except BaseException as error:
            self.error = error

    def start(self, job: tuple[Task, int] | None) -> None:
        self.job, self.error, self.busy = job, None, True
        self.done.acquire(False)
        self.wake.release()

    def wait(self) -> None:
        while self.busy:
            self.done.acquire(timeout=0.05)


_idle: list[_Worker] = []
_ending: deque[int] = deque(maxlen=4 * MOST_THREADS)  # the system's numbers for the last threads to leave


def size(threads: int | None) -> int:
    """Return how many threads a large call may use."""
    if not COMPILED or sys.platform in ("emscripten", "wasi"):
        return 1
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _DEFAULT_THREADS)
    return min(threads, MOST_THREADS)


def run(tasks: Sequence[Task], phase: int) -> None:
    """Run one phase of each task, the first on this thread. No thread is still at work when this returns or raises."""
    hired: list[_Worker] = []
    own = [tasks[0]]
    try:
        for task in tasks[1:]:
            worker = _hire()
            if worker is None:
                own.append(task)
            else:
                hired.append(worker)
                worker.start((task, phase))
        for task in own:
            task(phase)
        for worker in hired:
            worker.wait()
    except BaseException:
        for task in tasks:
            task.cancel()
        _wait_through_interrupts(hired)
        raise
    errors = [worker.error for worker in hired if worker.error]
    _idle.extend(hired)
    if errors:
        raise errors[0]


def _hire() -> _Worker | None:
    try:
        return _idle.pop()
    except IndexError:
        try:
            return _Worker()
        except (RuntimeError, MemoryError):  # the system has no thread to give
            return None


def _wait_through_interrupts(hired: list[_Worker]) -> None:
    while hired:
        try:
            hired[-1].wait()
        except BaseException:  # a second Ctrl-C must not free memory that a worker still uses
            continue
        _idle.append(hired.pop())


def _note_ending() -> None:
    _ending.append(_thread.get_native_id() if sys.platform == "linux" else 0)


def _dismiss() -> None:
    """End the idle threads. Python warns of a fork while the system counts one, as it does just after its last line."""
    while _idle:
        worker = _idle.pop()
        worker.start(None)
        worker.wait()
    if _ending and sys.platform != "linux":
        time.sleep(0.01)  # there is no list of threads to watch
    deadline = time.monotonic() + _ENDING_SECONDS
    while _ending:
        entry = f"/proc/self/task/{_ending.pop()}"
        while os.access(entry, os.F_OK) and time.monotonic() < deadline:
            time.sleep(0.0001)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_dismiss, after_in_child=_idle.clear)
