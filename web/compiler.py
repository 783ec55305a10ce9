"""Compiles Cython's C files to WebAssembly side modules with Zig's Clang, so that no Emscripten is needed."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from setuptools import Extension

import setup

from . import WORK

ZIG = [sys.executable, "-m", "ziglang"]
COMPILE = [
    "--target=wasm32-wasi",
    "-mcpu=mvp+mutable_globals+sign_ext+nontrapping_fptoint+bulk_memory+simd128",
    "-O2",
    "-g0",
    "-fPIC",
    "-fvisibility=hidden",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-strict-overflow",
    "-DNDEBUG",
    # The stable ABI lets one binary serve several versions of Pyodide.
    "-DPy_LIMITED_API=0x030B0000",
    "-DCYTHON_LIMITED_API=1",
    # Code that runs once at import is built for size, and the wheel compresses the strings anyway.
    "-DCYTHON_SMALL_CODE=__attribute__((cold, minsize))",
    "-DCYTHON_COMPRESS_STRINGS=0",
]
# These are seldom part of a page's frame, so their size matters more than their speed.
SMALL = (*setup.COLD, "_sprites.", "_tiles.", "tiled.", "debug._raster", "_index.quadtree", "_index.sampling")
SMALL += tuple(f"_world.{name}" for name in ("bulk", "queries", "roster", "scheduler", "state"))
SMALL += tuple(f"_geometry.{name}" for name in ("builder", "discs", "exits", "region_tree", "sweep_line", "trapezoids"))
LINK = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all", "--compress-relocations"]
PYCONFIG = {
    **dict.fromkeys(["SIZEOF_INT", "SIZEOF_LONG", "SIZEOF_VOID_P", "SIZEOF_SIZE_T", "SIZEOF_WCHAR_T"], 4),
    **dict.fromkeys(["ALIGNOF_LONG", "ALIGNOF_SIZE_T"], 4),
    **dict.fromkeys(["SIZEOF_LONG_LONG", "ALIGNOF_MAX_ALIGN_T"], 8),
    **dict.fromkeys(["HAVE_SSIZE_T", "HAVE_SYS_TYPES_H", "HAVE_WCHAR_H", "HAVE_PTHREAD_H"], 1),
    "DOUBLE_IS_LITTLE_ENDIAN_IEEE754": 1,
}


def compile_all(extensions: list[Extension]) -> dict[str, Path]:
    """Returns each module's binary by its dotted name. Only those whose inputs changed are compiled."""
    headers = python_headers()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        binaries = list(pool.map(lambda extension: compile_module(extension, headers), extensions))
    for stale in set((WORK / "modules").iterdir()) - set(binaries):
        stale.unlink()
    return {extension.name: binary for extension, binary in zip(extensions, binaries, strict=True)}


def python_headers() -> Path:
    """This Python's headers, with the sizes of a 32-bit machine in place of its own."""
    folder = WORK / "include"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(sysconfig.get_path("include"), folder, copy_function=shutil.copyfile)
    (folder / "pyconfig.h").write_text("".join(f"#define {name} {value}\n" for name, value in PYCONFIG.items()))
    return folder


def compile_module(extension: Extension, headers: Path) -> Path:
    (source,) = map(Path, extension.sources)
    flags = COMPILE + [f"-D{name}={1 if value is None else value}" for name, value in extension.define_macros]
    if extension.name.removeprefix("carom.").startswith(SMALL):
        flags += ["-Xclang", "-Oz"]  # Zig turns a plain -Oz into -Os
    flags += [f"-I{folder}" for folder in (headers, *extension.include_dirs)]

    digest = hashlib.sha256(repr((flags, LINK, PYCONFIG, sys.version, version("ziglang"))).encode())
    for file in [source, *(path for folder in extension.include_dirs for path in sorted(Path(folder).glob("*.h")))]:
        digest.update(file.read_bytes())
    binary = WORK / "modules" / f"{extension.name}-{digest.hexdigest()[:16]}.so"
    if not binary.exists():
        print(f"Compiling {extension.name} to WebAssembly", flush=True)
        binary.parent.mkdir(exist_ok=True)
        unlinked, unfinished = binary.with_suffix(".o"), binary.with_suffix(".part")
        subprocess.run([*ZIG, "cc", *flags, "-c", source, "-o", unlinked], check=True)
        subprocess.run([*ZIG, "wasm-ld", *LINK, unlinked, "-o", unfinished], check=True)
        unfinished.replace(binary)
    return binary
