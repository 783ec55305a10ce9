"""A cheap clock for kernels. Only ratios of its readings mean anything."""

import time


def ticks() -> float:
    return time.perf_counter()
