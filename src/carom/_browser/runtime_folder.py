"""Makes the `runtime` folder of a site: Pyodide, carom and the loader."""

import json
import shutil
import zipfile
from pathlib import Path

from . import HERE, cache, tools, wheels
from .archives import bundled, checksum

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
OWN_FILES = ("NOTICE.txt", "LICENSE.txt")


def prepare() -> Path:
    """Return the folder in the cache, which is made at the first call for each version of carom."""
    return cache.entry("runtime", cache.digest_of_sources(wheels.source_files()), fill)


def script(name: str) -> bytes:
    return b"".join((HERE / "runtime" / part).read_bytes() for part in ("checksum.js", name))


def fill(folder: Path) -> None:
    node = tools.node_program("node")
    tools.python_headers()  # a missing tool is reported before any download
    tools.report(f"Preparing carom for the browser, in {cache.folder()}. This is done once, and takes a few minutes.")
    pyodide = tools.pyodide()
    for file in [*(pyodide / name for name in PYODIDE_FILES), *(HERE / "runtime" / name for name in OWN_FILES)]:
        shutil.copyfile(file, folder / file.name)
    (folder / "carom.js").write_bytes(script("carom.js"))
    pure = wheels.write(wheels.pure_files(), folder, compiled=False)
    compiled = wheels.write(wheels.compiled_files(), folder, compiled=True)

    tools.report("Compiling the Python modules to bytecode")
    precompiled = folder / "precompiled.zip"
    failure = "Node.js could not run Pyodide; check that `node --version` is 18 or later"
    tools.run([node, HERE / "runtime/precompile.mjs", pyodide, compiled, precompiled], failure)
    with zipfile.ZipFile(precompiled) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    precompiled.unlink()
    deferred = files.pop("deferred").decode().split()  # the standard modules that are left for a later download
    own = {path: content for path, content in files.items() if "/site-packages/" in path}
    standard = {path: content for path, content in files.items() if path not in own}
    (folder / "python.bin").write_bytes(bundled(standard))
    (folder / "carom.bin").write_bytes(bundled(own))

    contents = {file.name: file.read_bytes() for file in sorted(folder.iterdir())}
    manifest = {
        "wheels": {"compiled": compiled.name, "python": pure.name},
        # A host that compresses reports another length, so the progress bar goes by these.
        "sizes": {name: len(content) for name, content in contents.items()},
        "hashes": {name: checksum(content) for name, content in contents.items()},
        "deferred": deferred,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
