"""A game's folder as a site: its own files, the runtime, and the files that Python needs in one bundle."""

import json
import os
import re
from pathlib import Path, PurePosixPath

from . import HERE, BuildError, cache
from .archives import Files, bundled, zipped

LISTING = "carom-files.json"  # marks a built site, and holds the hash of each of its files
BUNDLE, MANIFEST = "runtime/game.bin", "runtime/manifest.json"
SKIPPED_FOLDERS = {"__pycache__", "node_modules"}
PAGE_SUFFIXES = {".html", ".htm", ".js", ".mjs"}
# Only the browser has a use for these, so Python's bundle leaves them out. Python can read and trace a PNG.
BROWSER_SUFFIXES = PAGE_SUFFIXES | {".css", ".wasm", ".zip", ".ttf", ".otf", ".woff", ".woff2"}
BROWSER_SUFFIXES |= {".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".psd", ".xcf", ".kra"}
BROWSER_SUFFIXES |= {".mp3", ".ogg", ".opus", ".wav", ".flac", ".m4a", ".mp4", ".webm"}


def is_public(file: Path, folder: Path) -> bool:
    """Return whether a file is inside the resolved `folder` once links are followed, and is not hidden."""
    try:
        file = file.resolve(strict=True)
        return file.is_file() and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    except (OSError, RuntimeError, ValueError):
        return False


def has_runtime(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def own_files(folder: Path) -> tuple[dict[str, Path], list[str]]:
    """Return a game's files by their paths in the site, and the paths of the links that are left out."""
    folder = folder.resolve()
    files, links = {}, []
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        built = [name for name in folders if (here / name / LISTING).is_file()]
        folders[:] = sorted(name for name in folders if name not in built and not is_tooling(here / name, folder))
        for name in sorted({*names, *folders} - {f"{name}.zip" for name in built}):
            path = here / name
            if name.startswith("."):
                continue
            if is_public(path, folder):
                files[path.relative_to(folder).as_posix()] = path
            elif path.is_symlink():
                links.append(path.relative_to(folder).as_posix())
    return files, links


def is_tooling(path: Path, game: Path) -> bool:
    if path == game / "runtime":
        return has_runtime(game)
    return path.name.startswith(".") or path.name in SKIPPED_FOLDERS or (path / "pyvenv.cfg").is_file()


def uses_runtime(folder: Path) -> bool:
    """Return whether a folder is a game that loads carom, and has no copy of the runtime."""
    if has_runtime(folder):
        return False
    pages = (file for file in own_files(folder)[0].values() if file.suffix.lower() in PAGE_SUFFIXES)
    return any(re.search(rb"runtime/(carom\.js|manifest\.json)", file.read_bytes()) for file in pages)


def game_files(folder: Path, runtime: Path) -> Files:
    """Return the two files of the runtime that depend on the game: its bundle, and the manifest that names that."""
    files = own_files(folder)[0]
    wanted = {path: file.read_bytes() for path, file in files.items() if file.suffix.lower() not in BROWSER_SUFFIXES}
    bundle, name = bundled(wanted), PurePosixPath(BUNDLE).name
    manifest = json.loads((runtime / "manifest.json").read_text())
    manifest["sizes"][name], manifest["hashes"][name] = len(bundle), cache.digest(bundle)
    manifest["needsLibrary"] = not imports(wanted).isdisjoint(manifest["deferred"])
    return {BUNDLE: bundle, MANIFEST: json.dumps(manifest).encode()}


def imports(files: Files) -> set[str]:
    """Return the modules that a game seems to import from outside itself. One that is missed only loads later."""
    pattern = re.compile(r"^(?:import|from) +([\w.]+)", re.MULTILINE)
    texts = {path: content.decode(errors="replace") for path, content in files.items() if path.endswith(".py")}
    own = {PurePosixPath(path).parts[0].removesuffix(".py") for path in texts}
    return {name for text in texts.values() for name in pattern.findall(text)} - own


def site_files(folder: Path, runtime: Path) -> Files:
    files = {path: file.read_bytes() for path, file in own_files(folder)[0].items()}
    files["index.html"] += b"\n<script>\n%b</script>\n" % (HERE / "runtime/refresh.js").read_bytes()
    files |= {f"runtime/{file.name}": file.read_bytes() for file in sorted(runtime.iterdir())}
    files |= game_files(folder, runtime)
    files[LISTING] = json.dumps({path: cache.digest(content) for path, content in files.items()}, indent=0).encode()
    return files


def check_game(folder: Path) -> None:
    if not folder.is_dir():
        raise BuildError(f"{folder} is not a folder; give the folder that holds index.html, or start with `carom new`")
    if not is_public(folder / "index.html", folder.resolve()):
        raise BuildError(f"{folder} has no index.html, so it is not a browser game; `carom new` writes one")
    if (folder / LISTING).is_file():
        raise BuildError(f"{folder} is a built site; give the folder that it was built from")
    if (folder / "runtime").exists() and not has_runtime(folder):
        raise BuildError(f"{folder / 'runtime'} has the name of the folder that carom adds; rename it")


def check_output(output: Path) -> None:
    """Refuse to write over anything but an earlier build."""
    if (output / LISTING).is_file():
        return
    if output.exists() and not (output.is_dir() and all(path.name.startswith(".") for path in output.iterdir())):
        raise BuildError(f"{output} exists and is not an earlier build; move it, or choose another with --output")
    if zip_beside(output).exists() and LISTING.encode() not in zip_beside(output).read_bytes():
        raise BuildError(f"{zip_beside(output)} exists and is not an earlier build; move it, or use --output")


def zip_beside(output: Path) -> Path:
    return output.parent / f"{output.name}.zip"


def write(files: Files, output: Path) -> None:
    """Replace an earlier build's files. Any others, such as a `CNAME` or a `.git`, stay."""
    listing = output / LISTING
    try:
        earlier = set(json.loads(listing.read_bytes())) if listing.is_file() else set()
    except (ValueError, TypeError) as error:
        raise BuildError(f"{listing} is damaged; delete {output} and build again") from error
    for file in [path for path in output.rglob("*") if path.is_file()]:
        if file.relative_to(output).as_posix() in earlier:
            file.unlink()
    for path in [LISTING, *files]:  # the listing first, so that an interrupted build is still known as one
        (output / path).parent.mkdir(parents=True, exist_ok=True)
        (output / path).write_bytes(files[path])
    zip_beside(output).write_bytes(zipped(files))
