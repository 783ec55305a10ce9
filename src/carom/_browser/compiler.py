"""Compiles carom's hot modules to one WebAssembly side module, with Zig's Clang, so that no Emscripten is needed."""

import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import _cython
from . import PACKAGE, cache, tools

BINARY = "_modules.abi3.so"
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
    "-DCYTHON_CCOMPLEX=0",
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
TRANSLATE = """
import gc, json, os, sys
from Cython.Build import cythonize

gc.set_threshold(200_000)  # Cython otherwise spends a third of its time collecting
for sources, directives in json.load(open(sys.argv[1])):
    cythonize(sources, include_path=["."], compiler_directives=directives, nthreads=min(os.cpu_count() or 1, 16))
"""


def sources(checked: bool | None = None) -> list[Path]:
    """Return the compiled modules, relative to the folder that holds the package: all, or those of one kind."""
    return [
        source.relative_to(PACKAGE.parent)
        for module, source in _cython.sources(PACKAGE.parent).items()
        if _cython.is_among(module, _cython.UNCHECKED) != checked
    ]


def binary() -> Path:
    """Return the binary that holds all the modules.

    Python finds a module in it by the last part of its name, so the linker refuses two that share one.
    """
    inputs = [*PACKAGE.rglob("*.pxd"), *PACKAGE.rglob("*.h"), *(PACKAGE.parent / source for source in sources())]
    key = cache.digest_of_sources([*inputs, PACKAGE / "_cython.py", Path(__file__).resolve()])
    return cache.entry("binary", key, lambda folder: build(inputs, folder / BINARY)) / BINARY


def build(inputs: list[Path], output: Path) -> None:
    headers, installed = tools.python_headers(), tools.compiler()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for file in [*inputs, *PACKAGE.rglob("__init__.py")]:
            copy = scratch / file.relative_to(PACKAGE.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        # This Python's headers serve, with the sizes of a 32-bit machine in place of its own.
        shutil.copytree(headers, scratch / "include", copy_function=shutil.copyfile)
        (scratch / "include/pyconfig.h").write_text("".join(f"#define {k} {size}\n" for k, size in PYCONFIG.items()))

        translate(scratch, installed)
        objects: list[Path] = []
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for compiled in pool.map(lambda source: compile_module(source, scratch, installed), sources()):
                objects.append(compiled)
                if len(objects) % 10 == 0 or len(objects) == len(sources()):
                    tools.report(f"Compiled {len(objects)} of {len(sources())} modules to WebAssembly")
        zig(["wasm-ld", *LINK, *objects, "-o", output], "Zig could not link the modules", scratch, installed)


def translate(scratch: Path, installed: Path) -> None:
    tools.report(f"Translating {len(sources())} modules to C")
    jobs = [(list(map(str, sources(kind))), _cython.DIRECTIVES | {"nonecheck": kind}) for kind in (True, False)]
    (scratch / "jobs.json").write_text(json.dumps(jobs))
    command: list[str | Path] = [sys.executable, "-P", "-c", TRANSLATE, "jobs.json"]
    tools.run(command, "Cython could not translate carom", scratch, PYTHONPATH=str(installed))


def compile_module(source: Path, scratch: Path, installed: Path) -> Path:
    """Return a module's object file. After a change to carom, most modules give the same C, which is cached."""
    translated = source.with_suffix(".c")
    texts = [file.read_bytes() for file in (scratch / translated, *sorted(PACKAGE.rglob("*.h")))]

    def fill(folder: Path) -> None:
        options = [*COMPILE, "-Iinclude", "-Icarom/_native", "-c"]
        zig(
            ["cc", *options, translated, "-o", folder / "module.o"],
            f"Zig could not compile {source}",
            scratch,
            installed,
        )

    return cache.entry("objects", cache.digest(COMPILE, PYCONFIG, installed.name, *texts), fill) / "module.o"


def zig(arguments: list[str | Path], failure: str, scratch: Path, installed: Path) -> None:
    variables = {"PYTHONPATH": str(installed), "ZIG_GLOBAL_CACHE_DIR": str(scratch / "zig")}
    tools.run([sys.executable, "-P", "-m", "ziglang", *arguments], failure, scratch, **variables)
