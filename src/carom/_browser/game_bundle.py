"""The part of a site's `runtime` folder that depends on the game: what Python needs of it, and NumPy."""

import codecs
import json
import re
import zipfile
from pathlib import Path, PurePosixPath

from . import cache, kinds, tools
from .archives import Files, bundled, checksum

BUNDLE, NUMPY, MANIFEST = "runtime/game.bin", "runtime/numpy.bin", "runtime/manifest.json"
LARGEST_DATA = 2**20  # bytes of a file that may be either Python's or the page's, such as JSON
IMPORT = re.compile(r"""(?:^([ \t]*)|[;:"'`] *)(?:from +([\w.]+) +import\b|import +([\w., ]+))""", re.MULTILINE)


def runtime_files(game: Files, runtime: Path) -> Files:
    """Return the game's bundle, NumPy if the game imports it, and the manifest that names them."""
    files = {BUNDLE: bundled({path: content for path, content in game.items() if is_bundled(path, content)})}
    at_start, anywhere = imports(game)
    if "numpy" in anywhere:
        files[NUMPY] = numpy_bundle().read_bytes()
    manifest = json.loads((runtime / "manifest.json").read_text())
    for path, content in files.items():
        name = PurePosixPath(path).name
        manifest["sizes"][name], manifest["hashes"][name] = len(content), checksum(content)
    manifest["needsLibrary"] = NUMPY in files or not at_start.isdisjoint(manifest["deferred"])
    manifest["unbundled"] = [
        (path, len(content), checksum(content)) for path, content in game.items() if not is_bundled(path, content)
    ]
    return files | {MANIFEST: json.dumps(manifest).encode()}


def is_bundled(path: str, content: bytes) -> bool:
    """Return whether a file comes with Python's start. Any other is downloaded if and when Python opens it."""
    suffix = kinds.suffix(path)
    if suffix in kinds.FOR_THE_BROWSER:
        return False
    # The later download is a blocking request, which would decode a file that starts with a byte-order mark.
    marked = content.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return suffix in {".py", *kinds.MAPS} or len(content) <= LARGEST_DATA or marked


def imports(game: Files) -> tuple[set[str], set[str]]:
    """Return the outside modules that a game's modules import as they load, and the packages imported anywhere in it.

    It goes by the text, because a page's scripts can hold Python too, and the page's Python may be newer than this one.
    """
    at_start, anywhere = set(), set()
    for path, content in game.items():
        if kinds.suffix(path) not in kinds.CODE:
            continue
        text = content.decode("utf-8-sig", "replace")
        for indent, source, listed in (match.groups() for match in IMPORT.finditer(text)):
            names = {source} if source else set(re.findall(r"(?:^|,) *([\w.]+)", listed))
            anywhere |= {name.partition(".")[0] for name in names}
            if indent == "" and path.endswith(".py"):
                at_start |= names
    own = {PurePosixPath(path).parts[0].removesuffix(".py") for path in game if path.endswith(".py")}
    return at_start - own, anywhere - own


def numpy_bundle() -> Path:
    """Return NumPy as a bundle, without the tests, stubs and headers that are half of its wheel."""

    def fill(folder: Path) -> None:
        unused = re.compile(r"/tests/|^numpy/(f2py|_pyinstaller|_core/include)/|\.(pyi|pxd|pyx|a)$")
        with zipfile.ZipFile(tools.numpy_wheel()) as wheel:
            names = [name for name in wheel.namelist() if not name.endswith("/") and not unused.search(name)]
            (folder / "numpy.bin").write_bytes(bundled({name: wheel.read(name) for name in names}))

    return cache.entry("numpy", cache.digest(tools.PYODIDE, Path(__file__).read_bytes()), fill) / "numpy.bin"
