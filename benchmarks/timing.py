"""Times several contenders side by side, so that a noisy machine treats them alike."""

import gc
import itertools
import statistics
import timeit
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter


@dataclass
class Contender:
    """`run` is timed. Before each run, and untimed, `prepare` gets the number of the frame."""

    run: Callable[[], object]
    prepare: Callable[[int], object] = lambda frame: None
    frames: itertools.count = field(default_factory=itertools.count)

    def frame(self):
        self.prepare(next(self.frames))
        return self.run()

    def seconds(self):
        self.prepare(next(self.frames))
        started = perf_counter()
        self.run()
        return perf_counter() - started


def race(contenders, *, rounds=7, burst=0.04, frames_a_sample=1):
    """Return the median seconds of a frame, by name.

    Contenders take turns. A turn is a burst of frames, so that each mostly runs on its own warm caches, as it
    would in a game. Work that recurs every few frames needs `frames_a_sample`, or the median would hide it.
    """
    samples = {name: [] for name in contenders}
    for contender in contenders.values():
        contender.frame()
        contender.frame()
    gc.collect()
    gc.freeze()  # one contender's collections must not walk another's objects
    for _ in range(rounds):
        for name, contender in contenders.items():
            end = perf_counter() + burst
            while True:
                samples[name].append(statistics.fmean(contender.seconds() for _ in range(frames_a_sample)))
                if perf_counter() > end:
                    break
    gc.unfreeze()
    return {name: statistics.median(times) for name, times in samples.items()}


def race_statements(statements, *, number, rounds=7):
    """Return the median seconds of each `(statement, its names)`, for calls too short to time one by one."""
    timers = {name: timeit.Timer(statement, globals=names) for name, (statement, names) in statements.items()}
    samples = [[timer.timeit(number) / number for timer in timers.values()] for _ in range(rounds)]
    return dict(zip(timers, map(statistics.median, zip(*samples, strict=True)), strict=True))
