"""Decides which of a game's files are published. `carom build` and `carom serve` both ask here."""

import os
import zipfile
from pathlib import Path, PurePosixPath

from . import kinds
from .archives import Files
from .game_bundle import MANIFEST
from .patterns import SETTINGS, Gitignore, lineage, read_settings

LISTING = "carom-files.json"  # marks a built site, and holds the checksum of each of its files
TOOL_FOLDERS = {"__pycache__", "__pypackages__", "__macosx", "node_modules", "site-packages", "conda-meta"}
ENVIRONMENT_FOLDERS = {"bin", "etc", "include", "lib", "lib64", "library", "scripts", "share"}
HIDDEN, BUILD, IGNORED, EXCLUDED = "hidden", "an earlier build", "in .gitignore", f"excluded in {SETTINGS}"
UNKNOWN = "not a kind of file that a game uses"


class Selection:
    """Paths are relative to the game and have forward slashes. A folder's path ends with one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.include, self.exclude = read_settings(self.folder)
        self.gitignore = Gitignore(self.folder)

    def read(self) -> tuple[Files, dict[str, str]]:
        """Return the files to publish, and the reason for each file or folder that is left out."""
        files, left_out, folders = {}, {}, [""]
        for parent in folders:
            for entry in sorted(os.scandir(self.folder / parent), key=lambda entry: entry.name):
                path = parent + entry.name + "/" * entry.is_dir(follow_symlinks=False)
                if reason := self.own_reason(path):
                    left_out[path] = reason
                elif path.endswith("/"):
                    folders.append(path)
                else:
                    files[path] = Path(entry).read_bytes()
        return files, left_out

    def reason(self, path: str) -> str | None:
        """Return why a file is left out, or None if it is published."""
        return next(filter(None, map(self.own_reason, lineage(path))), None)

    def own_reason(self, path: str) -> str | None:
        place = self.folder / path
        if place.name.startswith("."):
            return HIDDEN
        if any("\ud800" <= letter <= "\udfff" or letter == "\\" for letter in place.name):
            return "its name is not UTF-8, or has a backslash; rename it"
        if (target := Path(os.path.realpath(place))) != place:
            if not (target.is_file() and target.is_relative_to(self.folder)):
                return "only links to files inside the game are followed; use a copy"
            if reason := self.reason(target.relative_to(self.folder).as_posix()):
                return reason
        return self.folder_reason(path) if path.endswith("/") else self.file_reason(path)

    def folder_reason(self, path: str) -> str | None:
        place = self.folder / path
        if (place / LISTING).is_file() or (path.endswith("runtime/") and (place.parent / MANIFEST).is_file()):
            return BUILD
        if (place / MANIFEST).is_file() and (place / "runtime/carom.js").is_file():
            return BUILD
        name = place.name.lower()
        in_environment = name in ENVIRONMENT_FOLDERS and is_environment(place.parent)
        if name in TOOL_FOLDERS or name.endswith(".egg-info") or in_environment or is_environment(place):
            return "an environment or a tool's folder"
        if self.exclude.match(path):
            return EXCLUDED
        return IGNORED if not self.include.lines and self.gitignore.ignores(path) else None

    def file_reason(self, path: str) -> str | None:
        place = self.folder / path
        if not place.is_file():
            return UNKNOWN
        if self.exclude.match(path):
            return EXCLUDED
        # A pattern can take in more than was meant, so only a file's whole path overrules a sign that it is private.
        named = path in self.include.lines or f"/{path}" in self.include.lines
        if not named and (reason := kinds.private_by_name(path)):
            return reason
        if kinds.suffix(path) == ".zip" and holds_a_build(place):
            return BUILD
        if not self.include.covers(path):
            if any(map(self.gitignore.ignores, lineage(path))):
                return IGNORED
            if not kinds.is_usable(path):
                return UNKNOWN
        reason = None if kinds.suffix(path) in kinds.MEDIA else kinds.private_by_content(path, place.read_bytes())
        return reason if reason == kinds.KEY or not named else None


def is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").is_file() or (folder / "conda-meta").is_dir()


def holds_a_build(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return any(PurePosixPath(name).name == LISTING for name in archive.namelist())
    except zipfile.BadZipFile:
        return False
