"""Compiles carom's hot modules to one WebAssembly side module, with Zig's Clang, so that no Emscripten is needed."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import _cython
from .._cython import flags
from . import PACKAGE, cache, tools

BINARY = "_modules.abi3.so"
PYCONFIG = {
    **dict.fromkeys(["SIZEOF_INT", "SIZEOF_LONG", "SIZEOF_VOID_P", "SIZEOF_SIZE_T", "SIZEOF_WCHAR_T"], 4),
    **dict.fromkeys(["ALIGNOF_LONG", "ALIGNOF_SIZE_T"], 4),
    **dict.fromkeys(["SIZEOF_LONG_LONG", "ALIGNOF_MAX_ALIGN_T"], 8),
    **dict.fromkeys(["HAVE_SSIZE_T", "HAVE_SYS_TYPES_H", "HAVE_WCHAR_H", "HAVE_PTHREAD_H"], 1),
    "DOUBLE_IS_LITTLE_ENDIAN_IEEE754": 1,
}


def binary() -> Path:
    """Return the binary that holds all the modules."""
    key = cache.digest_of_sources([*_cython.inputs(), *PACKAGE.glob("_cython/*.py"), Path(__file__).resolve()])
    return cache.entry("binary", key, lambda folder: build(folder / BINARY)) / BINARY


def build(output: Path) -> None:
    headers, installed = tools.python_headers(), tools.compiler()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # This Python's headers serve, with the sizes of a 32-bit machine in place of its own.
        shutil.copytree(headers, scratch / "include", copy_function=shutil.copyfile)
        (scratch / "include/pyconfig.h").write_text("".join(f"#define {k} {size}\n" for k, size in PYCONFIG.items()))
        for header in PACKAGE.rglob("*.h"):
            shutil.copyfile(header, scratch / header.name)

        tools.report(f"Translating {len(_cython.sources())} modules to C")
        command: list[str | Path] = [sys.executable, "-P", "-m", "_cython.translate", scratch]
        tools.run(command, "Cython could not translate carom", scratch, PYTHONPATH=f"{installed}{os.pathsep}{PACKAGE}")
        sources = sorted(scratch.glob("*.c"))
        objects: list[Path] = []
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for compiled in pool.map(lambda source: compile_module(source, installed), sources):
                objects.append(compiled)
                if len(objects) % 10 == 0 or len(objects) == len(sources):
                    tools.report(f"Compiled {len(objects)} of {len(sources)} modules to WebAssembly")
        zig(["wasm-ld", *flags.WASM_LINK, *objects, "-o", output], "Zig could not link the modules", scratch, installed)


def compile_module(source: Path, installed: Path) -> Path:
    """Return a module's object file. The source's name holds a hash of its inputs."""

    def fill(folder: Path) -> None:
        arguments: list[str | Path] = ["cc", *flags.WASM, "-Iinclude", "-c", source.name, "-o", folder / "module.o"]
        zig(arguments, f"Zig could not compile {source.name}", source.parent, installed)

    return cache.entry("objects", cache.digest(flags.WASM, PYCONFIG, installed.name, source.name), fill) / "module.o"


def zig(arguments: list[str | Path], failure: str, scratch: Path, installed: Path) -> None:
    variables = {"PYTHONPATH": str(installed), "ZIG_GLOBAL_CACHE_DIR": str(scratch / "zig")}
    tools.run([sys.executable, "-P", "-m", "ziglang", *arguments], failure, scratch, **variables)
