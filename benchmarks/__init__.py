"""Benchmarks. `python -m benchmarks` runs them all; `python -m benchmarks.NAME --help` describes one."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
