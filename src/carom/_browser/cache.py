"""Keeps what has been fetched or compiled. An entry is named after its inputs, so it is never out of date."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from . import PACKAGE, BuildError


def folder() -> Path:
    if chosen := os.environ.get("CAROM_CACHE"):
        return Path(chosen).resolve()
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}
    return Path(usual.get(sys.platform, os.environ.get("XDG_CACHE_HOME")) or "~/.cache").expanduser() / "carom"


def digest(*parts: object) -> str:
    """Return a short hash of some bytes, or of values that `repr` spells out."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part if isinstance(part, bytes) else repr(part).encode()).digest())
    return total.hexdigest()[:16]


def digest_of_sources(files: Iterable[Path]) -> str:
    """Return a hash of some of carom's own files, which is the same wherever carom is installed."""
    return digest(*(digest(file.relative_to(PACKAGE).as_posix(), file.read_bytes()) for file in sorted(files)))


def entry(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """Return a folder of the cache. If it is new, `fill` writes its files first.

    The folder appears whole or not at all, so a build can be interrupted, or run beside another.
    """
    place = folder() / kind / key
    if place.is_dir():
        return place
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix="unfinished-", dir=place.parent)
    except OSError as error:
        raise BuildError(
            f"cannot write to the cache in {folder()} ({error.strerror}); set CAROM_CACHE to another folder"
        ) from error
    with scratch:
        draft = Path(scratch.name, key)
        draft.mkdir()
        fill(draft)
        try:
            draft.rename(place)
        except OSError:
            if not place.is_dir():  # otherwise another build finished first
                raise
    return place
