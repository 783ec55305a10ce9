"""How hard the tests try: long runs belong to the plain compiled build."""

import os
import sys

import carom

SANITIZED = bool(os.environ.get("CAROM_SANITIZED"))
FULL = carom.compiled and not (SANITIZED or os.environ.get("CAROM_SHORT_RUNS") or sys.platform == "emscripten")


def scaled(full, small):
    return full if FULL else small
