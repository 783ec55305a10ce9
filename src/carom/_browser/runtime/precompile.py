"""Runs in Pyodide at build time. Compiles carom, and the standard modules that most games need, to bytecode."""

import importlib
import importlib.util
import marshal
import pathlib
import site
import sys
import traceback
import zipfile
from importlib.machinery import FrozenImporter

LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
UNPACKED = "/lib/python"  # carom.js puts it on the path
PACKAGES = site.getsitepackages()[0]
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552's "unchecked"
COMMON = ["colorsys", "csv", "dataclasses", "heapq", "json", "random", "pyodide.ffi.wrappers"]
COMMON += [f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "utf_8_sig")]
DESKTOP_ONLY = ("carom/_browser/", "carom/_commands/", "carom/_cython/", "carom/cli.py", "carom/__main__.py")
DESKTOP_ONLY += ("carom/pygame.py", "carom/_sprites/", "carom/demos/_window.py")
DESKTOP_ONLY += ("carom/debug/_painters/window/", "carom/debug/_painters/surface/", "carom/debug/_painters/axes.py")


def import_what_games_use():
    for name in COMMON:
        importlib.import_module(name)
    demos = importlib.import_module("carom.demos")
    for name in ("debug._painters.canvas.canvas", "ldtk", "tiled"):
        importlib.import_module(f"carom.{name}")
    for name in demos.NAMES:
        game = demos.create(name)
        game.overlay = True
        game.update()
        game.draw()
    try:
        demos.craete()
    except AttributeError:
        traceback.format_exc()  # it imports what it needs to mark the line and to suggest a name


def unused_headers(wheel):
    """The binary has its own form of each header, so the Python form matters only if some module imports it."""
    modules = {name: name[:-3].replace("/", ".") for name in wheel.namelist() if name.endswith(".py")}
    headers = {name for name in modules if wheel.read(name).startswith(b"# header only")}
    for module in [*sys.modules["carom._modules"].rows, *(modules[name] for name in modules.keys() - headers)]:
        if not f"{module.replace('.', '/')}/".startswith(tuple(path.removesuffix(".py") for path in DESKTOP_ONLY)):
            importlib.import_module(module.removesuffix(".__init__"))
    return {name for name in headers if modules[name] not in sys.modules}


def add(archive, path, content, optimize=0):
    if path.endswith(".py"):
        path, content = (
            f"{path}c",
            HEADER + marshal.dumps(compile(content, path, "exec", dont_inherit=True, optimize=optimize)),
        )
    archive.writestr(path, content)


with (
    zipfile.ZipFile("/carom.whl") as wheel,
    zipfile.ZipFile(LIBRARY) as library,
    zipfile.ZipFile("/precompiled.zip", "w") as output,
):
    wheel.extractall(PACKAGES)
    sys.path_importer_cache.pop(PACKAGES, None)
    import_what_games_use()
    imported, deferred = set(sys.modules), []
    for name in library.namelist():
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if not name.endswith(".py") or FrozenImporter.find_spec(module):  # a frozen module is in the interpreter
            continue
        if module in imported:
            # Without docstrings the modules are a quarter smaller. Pyodide reads its own as it starts.
            add(output, f"{UNPACKED}/{name}", library.read(name), optimize=0 if "pyodide" in name else 2)
        else:
            deferred.append(module)
    output.writestr("deferred", " ".join(deferred))
    add(output, f"{UNPACKED}/sitecustomize.py", pathlib.Path("/startup.py").read_bytes())
    unused = unused_headers(wheel)
    for name in wheel.namelist():
        if not name.startswith(DESKTOP_ONLY) and not name.endswith("/RECORD") and name not in unused:
            add(output, f"{PACKAGES}/{name}", wheel.read(name), optimize=2)
