"""Makes the two wheels that run in a page: plain Python, and the same with its hot modules in WebAssembly."""

import base64
import hashlib
from pathlib import Path

import carom

from .. import _cython
from . import HERE, PACKAGE, compiler
from .archives import Files, zipped

WASM_PLATFORMS = ("pyemscripten_2025_0_wasm32", "pyemscripten_2026_0_wasm32")
NATIVE_SUFFIXES = {".pyc", ".so", ".pyd", ".c"}
HEADER_SUFFIXES = {".pxd", ".pyx", ".h"}


def source_files() -> list[Path]:
    """Return the installed package's files, without those that were made for this machine."""
    files = (file for file in sorted(PACKAGE.rglob("*")) if file.is_file() and not file.name.startswith("."))
    return [file for file in files if file.suffix not in NATIVE_SUFFIXES]


def pure_files() -> Files:
    """Return the package, without the files that only a build reads."""
    return {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for file in source_files()
        if file.suffix not in HEADER_SUFFIXES and HERE not in file.parent.parents
    }


def compiled_files() -> Files:
    replaced = {source.relative_to(PACKAGE.parent).with_suffix(".py").as_posix() for source in _cython.sources()}
    files = {path: content for path, content in pure_files().items() if path not in replaced}
    return files | {f"carom/{compiler.BINARY}": compiler.binary().read_bytes()}


def write(files: Files, folder: Path, compiled: bool) -> Path:
    name = f"carom-{carom.__version__}"
    python, platforms = ("cp311-abi3", WASM_PLATFORMS) if compiled else ("py3-none", ("any",))
    tags = "".join(f"Tag: {python}-{platform}\n" for platform in platforms)
    about = {
        "METADATA": f"Metadata-Version: 2.4\nName: carom\nVersion: {carom.__version__}\nLicense-Expression: MIT\n",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: carom\nRoot-Is-Purelib: {str(not compiled).lower()}\n{tags}",
        "licenses/LICENSE": (HERE / "runtime/LICENSE.txt").read_text("utf-8"),
    }
    files = files | {f"{name}.dist-info/{part}": text.encode() for part, text in about.items()}
    record = [f"{path},sha256={checksum(content)},{len(content)}\n" for path, content in files.items()]
    files[f"{name}.dist-info/RECORD"] = "".join([*record, f"{name}.dist-info/RECORD,,\n"]).encode()
    wheel = folder / f"{name}-{python}-{'.'.join(platforms)}.whl"
    wheel.write_bytes(zipped(files))
    return wheel


def checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
