"""Compiles Cython's C files to one WebAssembly side module with Zig's Clang, so that no Emscripten is needed."""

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
LINK = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all", "--compress-relocations"]
PYCONFIG = {
    **dict.fromkeys(["SIZEOF_INT", "SIZEOF_LONG", "SIZEOF_VOID_P", "SIZEOF_SIZE_T", "SIZEOF_WCHAR_T"], 4),
    **dict.fromkeys(["ALIGNOF_LONG", "ALIGNOF_SIZE_T"], 4),
    **dict.fromkeys(["SIZEOF_LONG_LONG", "ALIGNOF_MAX_ALIGN_T"], 8),
    **dict.fromkeys(["HAVE_SSIZE_T", "HAVE_SYS_TYPES_H", "HAVE_WCHAR_H", "HAVE_PTHREAD_H"], 1),
    "DOUBLE_IS_LITTLE_ENDIAN_IEEE754": 1,
}


def build(extensions: list[Extension], binary: Path) -> None:
    """Links all the modules into one binary. Only those whose inputs changed are compiled.

    Python finds a module in it by the last part of its name, so the linker refuses two that share one.
    """
    headers = python_headers()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(lambda extension: compile_module(extension, headers), extensions))
    for stale in set((WORK / "modules").iterdir()) - set(objects):
        stale.unlink()
    subprocess.run([*ZIG, "wasm-ld", *LINK, *objects, "-o", binary], check=True)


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
    flags += [f"-I{folder}" for folder in (headers, *extension.include_dirs)]

    digest = hashlib.sha256(repr((flags, PYCONFIG, sys.version, version("ziglang"))).encode())
    for file in [source, *(path for folder in extension.include_dirs for path in sorted(Path(folder).glob("*.h")))]:
        digest.update(file.read_bytes())
    compiled = WORK / "modules" / f"{extension.name}-{digest.hexdigest()[:16]}.o"
    if not compiled.exists():
        print(f"Compiling {extension.name} to WebAssembly", flush=True)
        compiled.parent.mkdir(exist_ok=True)
        unfinished = compiled.with_suffix(".part")
        subprocess.run([*ZIG, "cc", *flags, "-c", source, "-o", unfinished], check=True)
        unfinished.replace(compiled)
    return compiled
