"""Compiles every module that has a `.pxd` sidecar into one binary, or compiles nothing.

The environment variable CAROM_BUILD chooses:

auto       compile with the system's C compiler, or else with Zig, or else not at all (the default)
compiled   compile or fail
quick      compile or fail, with no inlining across modules, so that a rebuild takes seconds
pure       do not compile
sanitized  compile with AddressSanitizer and UndefinedBehaviorSanitizer

CAROM_CROSS_PYTHON names the folder of another platform's Python, for Zig to build for. See ports/ports.mk.
"""

import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError, CompileError

sys.path.append(os.path.abspath("src/carom"))  # importing carom itself could load the binary that is being replaced
from _cython import flags, zig

MODES = ("auto", "compiled", "quick", "pure", "sanitized")
MODE = os.environ.get("CAROM_BUILD") or "auto"
CROSS_PYTHON = os.environ.get("CAROM_CROSS_PYTHON")
SOURCE = Path("src")
TRANSLATED = Path("build/c")
ZIG_CACHE = Path("build/zig")
PROBE = """#include <Python.h>
static PyModuleDef probe = {PyModuleDef_HEAD_INIT, "probe"};
PyMODINIT_FUNC PyInit_probe(void) { return PyModuleDef_Init(&probe); }
"""


class Compile(build_ext):
    """Compiles C with the flags that suit the compiler, which is the system's unless `zig` is set."""

    zig: "zig.Zig | None" = None
    lto = False

    def build_extension(self, extension: Extension) -> None:
        options = self.flags()
        objects = self.objects(self.sources(extension), options)
        if self.zig:
            linked = Path(self.build_temp, Path(self.get_ext_fullpath(extension.name)).name)
            self.zig.link(objects, str(linked), options)  # on Windows it writes other files beside the binary
            self.mkpath(os.path.dirname(self.get_ext_fullpath(extension.name)))
            shutil.copy(linked, self.get_ext_fullpath(extension.name))
            return
        if self.compiler.compiler_type != "msvc":
            extension.extra_link_args = options  # with fast-math, the whole process would flush tiny numbers to zero
        extension.sources, extension.extra_objects = [], objects
        self.force = self.compiler.force = True  # dates cannot tell that the flags have changed
        super().build_extension(extension)

    def sources(self, extension: Extension) -> list[str]:
        return extension.sources

    def objects(self, sources: list[str], options: list[str]) -> list[str]:
        """Compile, side by side, the files that have changed."""
        include = sorted({str(file.parent) for file in SOURCE.rglob("*.h")})
        settings = repr((options, self.zig or getattr(self.compiler, "compiler_so", None)))
        folder = Path(self.build_temp, hashlib.sha256(settings.encode()).hexdigest()[:8])
        # Starting the longest jobs first keeps every core busy to the end.
        sources = sorted(sources, key=os.path.getsize, reverse=True)
        objects = self.compiler.object_filenames(sources, output_dir=str(folder))
        for old in {*filter(Path.is_file, folder.rglob("*"))} - {*map(Path, objects)}:
            old.unlink()

        def build(source: str, target: str) -> None:
            if os.path.exists(target):  # its name holds a hash of its inputs
                return
            if self.zig:
                self.zig.compile(source, target, include, options)
            else:
                self.compiler.compile([source], str(folder), include_dirs=include, extra_postargs=options)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(build, sources, objects))
        return sorted(objects)

    def flags(self) -> list[str]:
        if self.zig:
            return self.zig.flags(self.lto)
        if self.compiler.compiler_type == "msvc":
            return self.msvc_flags()
        chosen = flags.NATIVE + (flags.LTO if self.lto else [])
        if sys.maxsize < 2**32 and platform.machine() in {"i386", "i686", "x86_64"}:
            chosen += flags.X87
        return chosen + (flags.SANITIZERS if MODE == "sanitized" else [])

    def msvc_flags(self) -> list[str]:
        if not self.compiler.initialized:  # parallel jobs would race to do it
            self.compiler.initialize(self.plat_name)
        prelude = Path(self.build_temp, "prelude.h").resolve()
        prelude.parent.mkdir(parents=True, exist_ok=True)
        prelude.write_text(flags.MSVC_PRELUDE)
        return [*flags.MSVC, f"/FI{prelude}"]


class TranslateAndCompile(Compile):
    """Runs Cython only when there is something to build, which keeps metadata and the sdist quick."""

    def run(self) -> None:
        # Clang needs a linker that can do it, and not every system has one.
        self.lto = MODE in ("auto", "compiled") and not compiler_fault(self.zig, lto=True)
        try:
            super().run()
        except zig.ZigError as error:
            raise CompileError(error) from None

    def sources(self, extension: Extension) -> list[str]:
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(SOURCE.resolve() / "carom")]))
        command = [sys.executable, "-m", "_cython.translate", TRANSLATED]
        if subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=False).returncode:
            raise CompileError("Cython could not translate carom")
        return list(map(str, TRANSLATED.glob("*.c")))


class CopySources(build_py):
    """Drops what earlier builds left behind: a stale binary would shadow its source."""

    def run(self) -> None:
        binaries = self.get_finalized_command("build_ext").get_outputs() if self.distribution.ext_modules else []
        current = {Path(binary).resolve() for binary in binaries}
        if Path(self.build_lib).resolve() != SOURCE.resolve():
            for path in Path(self.build_lib, "carom").resolve().rglob("*"):
                if path.is_file() and path not in current:
                    path.unlink()
        super().run()


def compiler_fault(with_zig: zig.Zig | None, lto: bool = False) -> str | None:
    """Build an empty extension, which tells a missing compiler or header from an error in carom's own code."""
    folder = tempfile.mkdtemp()
    try:
        source = Path(folder, "probe.c")
        source.write_text(PROBE)
        command = Compile(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib, command.build_temp = folder, os.path.join(folder, "temp")
        command.zig, command.lto = with_zig, lto
        command.ensure_finalized()
        command.run()
        if with_zig and not CROSS_PYTHON:  # this Python was built by another compiler, and may not agree with Zig
            subprocess.run([sys.executable, "-c", "import probe"], env=os.environ | {"PYTHONPATH": folder}, check=True)
    except (BaseError, CCompilerError, OSError, subprocess.CalledProcessError, zig.ZigError) as error:
        return str(error)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    return None


def choose_compiler() -> zig.Zig | None:
    """Return Zig, or `None` for the system's compiler. Raise `CompileError` if neither can work."""
    if platform.python_implementation() != "CPython":
        raise CompileError("The native build is for CPython.")
    if CROSS_PYTHON:
        return zig.for_python_in(Path(CROSS_PYTHON), sysconfig.get_platform(), ZIG_CACHE)
    if MODE == "sanitized" or not (fault := compiler_fault(None)):
        return None
    try:
        chosen = zig.for_this_python(ZIG_CACHE)
        ask_for_zig()
        if not (zig_fault := compiler_fault(chosen)):
            return chosen
    except zig.ZigError as error:
        zig_fault = str(error)
    raise CompileError(f"There is no working C compiler: {fault}\nZig cannot take its place: {zig_fault}")


def ask_for_zig() -> None:
    """An installer first runs this file to learn what the build needs, and that run ends here. Later runs have Zig."""
    if not importlib.util.find_spec("ziglang") and sys.argv[-1] == "egg_info":
        setup(setup_requires=[zig.REQUIREMENT])


def extensions() -> list[Extension]:
    if MODE not in MODES:
        sys.exit(f"CAROM_BUILD must be one of {', '.join(MODES)}, not {MODE!r}")
    if MODE == "pure":
        return []
    try:
        TranslateAndCompile.zig = choose_compiler()
    except CompileError as error:
        if MODE != "auto":
            sys.exit(str(error))
        print(f"{error}\nSo carom will be plain Python, which is many times slower.", file=sys.stderr)
        return []
    return [Extension("carom._modules", [])]


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build_ext": TranslateAndCompile, "build_py": CopySources})
