"""What the game's `.gitignore` files and its `carom.toml` say about its files."""

import glob
import os
import re
import sys
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from . import BuildError

SETTINGS = "carom.toml"
IGNORES_CASE = sys.platform in ("win32", "darwin")  # as git does there


class Patterns:
    """Lines in the syntax of `.gitignore`. A folder's path ends with a slash.

    The pathspec package cannot serve: it lets `!folder` take back ignored files inside the folder, which git does not.
    """

    def __init__(self, lines: list[str], source: Path) -> None:
        self.lines = lines
        self.rules: list[tuple[bool, bool, list[str]]] = []
        for line in lines:
            text = re.sub(r"(?<!\\) +$", "", folded(line)).removeprefix("!")
            if not text or line.startswith("#"):
                continue
            if "[[:" in text:
                raise BuildError(f"{source} has a character class in {line!r}; write a range such as [0-9]")
            text = re.sub(r"\\(.)", lambda found: glob.escape(found[1]), text.replace("[^", "[!"))
            anywhere = [] if "/" in text[:-1] else ["**"]
            self.rules.append((not line.startswith("!"), text.endswith("/"), anywhere + text.strip("/").split("/")))

    def match(self, path: str) -> bool | None:
        """Return True if a line names the path, False if a `!` line takes that back, and None if no line applies."""
        names = folded(path).removesuffix("/").split("/")
        for verdict, folders_only, parts in reversed(self.rules):
            if (path.endswith("/") or not folders_only) and matches(parts, names):
                return verdict
        return None

    def covers(self, path: str) -> bool:
        """Return whether the lines name a path, or a folder that it is in. The innermost verdict counts."""
        return next((verdict for verdict in map(self.match, lineage(path)[::-1]) if verdict is not None), False)


def folded(text: str) -> str:
    return text.lower() if IGNORES_CASE else text


def matches(parts: list[str], names: list[str]) -> bool:
    if not (parts and names):
        return not (parts or names)
    if parts[0] == "**":
        return len(parts) == 1 or any(matches(parts[1:], names[skipped:]) for skipped in range(len(names)))
    return fnmatchcase(names[0], parts[0]) and matches(parts[1:], names[1:])


def lineage(path: str) -> list[str]:
    """Return the folders that a file is in, outermost first, and then the file."""
    return [*(f"{folder}/" for folder in reversed(PurePosixPath(path).parents[:-1])), path]


def read_settings(folder: Path) -> tuple[Patterns, Patterns]:
    """Return `include` and `exclude`. A misspelt key is refused, since it could publish what was meant to stay."""
    file = folder / SETTINGS
    try:
        settings = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
    except ValueError as error:
        raise BuildError(f"{file} is not TOML in UTF-8: {error}") from error
    for key, lines in settings.items():
        if key not in ("include", "exclude"):
            raise BuildError(f"{file} has the key {key!r}; the keys are include and exclude")
        if not (isinstance(lines, list) and all(isinstance(line, str) and "\\" not in line for line in lines)):
            raise BuildError(f'{key} in {file} must be a list with forward slashes, such as ["art/*.png"]: {lines!r}')
    include, exclude = (
        [line.removeprefix(".") if line.startswith("./") else line for line in settings.get(key, [])]
        for key in ("include", "exclude")
    )
    return Patterns(include, file), Patterns(exclude, file)


class Gitignore:
    """The ignore files in a game, and those above it as far as the top of its repository."""

    def __init__(self, game: Path) -> None:
        self.game = game
        above = [game, *game.parents]
        self.top = next((folder for folder in above if (folder / ".git").exists()), above[-1])
        self.patterns: dict[Path, Patterns] = {}

    def ignores(self, path: str) -> bool:
        """Return whether a file or folder is ignored itself, whatever is true of the folders that it is in."""
        place = self.game / path
        for folder in place.parents:
            verdict = self.read(folder).match(place.relative_to(folder).as_posix() + "/" * path.endswith("/"))
            if verdict is not None or folder == self.top:
                return bool(verdict)
        return False

    def read(self, folder: Path) -> Patterns:
        if folder not in self.patterns:
            file = folder / ".gitignore"
            lines = [*read_lines(folder / ".git/info/exclude"), *read_lines(file)]
            if folder in self.game.parents:  # a line such as `*` in a home folder is not about the game's files
                page = (self.game / "index.html").relative_to(folder).as_posix()
                lines = [line for line in lines if not Patterns([line], file).match(page)]
            self.patterns[folder] = Patterns(lines, file)
        return self.patterns[folder]


def read_lines(file: Path) -> list[str]:
    text = file.read_text("utf-8-sig", "surrogateescape") if os.path.isfile(file) else ""
    if "\0" in text:
        raise BuildError(f"{file} is saved as UTF-16, which git cannot read either; save it as UTF-8")
    return text.splitlines()
