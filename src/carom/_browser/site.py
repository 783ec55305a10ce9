"""A game's files and the runtime, written as a folder and as a zip."""

import contextlib
import json
import os
import re
import zipfile
from pathlib import Path

from . import BuildError, game_bundle, kinds, runtime_folder
from .archives import Files, checksum, zipped
from .selection import LISTING, Selection


def has_runtime(folder: Path) -> bool:
    return (folder / game_bundle.MANIFEST).is_file()


def uses_runtime(folder: Path) -> bool:
    """Return whether a folder is a game that loads carom, and has no copy of the runtime."""
    if has_runtime(folder):
        return False
    pages = (content for path, content in Selection(folder).read()[0].items() if kinds.suffix(path) in kinds.PAGES)
    return any(re.search(rb"runtime/(carom\.js|manifest\.json)", page) for page in pages)


def site_files(game: Files, runtime: Path) -> Files:
    refresh = runtime_folder.script("refresh.js")
    page = checksum(game["index.html"] + refresh)  # the page carries it, so it cannot be that of the whole file
    # The block keeps the script's names from the game's own.
    tag = b'\n<script>\n"use strict"; {\nconst PAGE = "%b";\n%b}\n</script>\n' % (page.encode(), refresh)
    files = game | {"index.html": game["index.html"] + tag}
    of_the_game = game_bundle.runtime_files(files, runtime)
    files |= {f"runtime/{file.name}": file.read_bytes() for file in sorted(runtime.iterdir())} | of_the_game
    checksums = {path: checksum(content) for path, content in files.items()} | {"index.html": page}
    return files | {LISTING: json.dumps(checksums, indent=0).encode()}


def check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise BuildError(f"{folder} is not a folder; give the folder that holds index.html, or start with `carom new`")
    if (folder / LISTING).is_file():
        raise BuildError(f"{folder} is a built site; give the folder that it was built from")
    for path in folder.iterdir():
        if path.name.lower() == "runtime" and not has_runtime(folder):
            raise BuildError(f"{path} has the name of the folder that carom adds; rename it")


def check_output(output: Path) -> None:
    """Refuse to write over anything but an earlier build."""
    is_empty = not output.exists() or (output.is_dir() and all(path.name.startswith(".") for path in output.iterdir()))
    if not is_empty and not (output / LISTING).is_file():
        raise BuildError(f"{output} exists and is not an earlier build; move it, or choose another with --output")
    if os.path.lexists(archive := zip_beside(output)) and not is_own_zip(archive):
        raise BuildError(f"{archive} exists and is not an earlier build; move it, or use --output")


def is_own_zip(file: Path) -> bool:
    """Return whether a zip is as a build left it. Any other tool dates the entries that it writes."""
    try:
        with zipfile.ZipFile(file) as archive:
            undated = all(entry.date_time == zipfile.ZipInfo().date_time for entry in archive.infolist())
            return undated and set(archive.namelist()) == {LISTING, *json.loads(archive.read(LISTING))}
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile):
        return False


def zip_beside(output: Path) -> Path:
    return output.parent / f"{output.name}.zip"


def write(files: Files, output: Path) -> None:
    """Replace an earlier build's files. Any others, such as a `CNAME` or a `.git`, stay."""
    listing = output / LISTING
    try:
        earlier = {LISTING, *json.loads(listing.read_bytes())} if listing.is_file() else set()
    except (ValueError, TypeError) as error:
        raise BuildError(f"{listing} is damaged; delete {output} and build again") from error
    found = {path.relative_to(output) for path in output.rglob("*") if path.is_symlink() or not path.is_dir()}
    added = {path for path in found if path.as_posix() not in earlier}
    wanted = set(map(Path, files))
    needed = wanted | {folder for path in wanted for folder in path.parents}
    for path in sorted(added):
        if path in needed or not wanted.isdisjoint(path.parents):
            raise BuildError(f"{output / path} is in the way of the game's files, and no build wrote it; move it")

    for path in found - added - {Path(LISTING)}:
        (output / path).unlink()
        with contextlib.suppress(OSError):  # it stops at the first folder that is not empty
            os.removedirs((output / path).parent)
    for name in [LISTING, *files]:  # the listing first, so that an interrupted build is still known as one
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(files[name])
    draft = output / ".unfinished.zip"  # half a zip would not be known as a build's
    draft.write_bytes(zipped(files))
    draft.replace(zip_beside(output))
