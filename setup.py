"""Compiles every module that has a `.pxd` sidecar into one binary, or compiles nothing.

The environment variable CAROM_BUILD chooses:

auto       compile if there is a working C compiler (the default)
compiled   compile or fail
quick      compile or fail, with no inlining across modules, so that a rebuild takes seconds
pure       do not compile
sanitized  compile with AddressSanitizer and UndefinedBehaviorSanitizer
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError, CompileError

MODES = ("auto", "compiled", "quick", "pure", "sanitized")
MODE = os.environ.get("CAROM_BUILD") or "auto"
SOURCE = Path("src")
TRANSLATED = Path("build/c")

# Answers must have the same bits everywhere, so every operation rounds by itself. These come after the user's
# CFLAGS and overrule them. The order matters: -fno-fast-math resets the two after it.
UNIX_FLAGS = ["-O2", "-g0", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno"]
UNIX_FLAGS += ["-w"]  # the C is generated, and the analyses behind its warnings lengthen the install
UNIX_FLAGS += ["-fno-tree-slp-vectorize"]  # pairing a point's x and y sends them through memory, which stalls
UNIX_FLAGS += ["-fvisibility=hidden"]  # a call to another module is then as direct as one within a module
LTO_FLAGS = ["-flto=auto"]  # setuptools already asks MSVC for the same
X87_FLAGS = ["-msse2", "-mfpmath=sse"]  # 32-bit x86 otherwise computes with 80 bits
# Unoptimised, because optimising instrumented code takes far longer than it saves in the tests.
SANITIZER_FLAGS = ["-O0", "-g1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
MSVC_PRELUDE = "#pragma fp_contract(off)\n"  # before Visual Studio 2022, /fp:precise fuses and no flag stops it


class Compile(build_ext):
    """Compiles C with the flags that suit the compiler."""

    lto = False

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = self.msvc_flags()
        else:  # linking with fast-math would make the whole process flush tiny numbers to zero
            extension.extra_compile_args = extension.extra_link_args = self.unix_flags()
        self.prepare(extension)
        super().build_extension(extension)

    def prepare(self, extension: Extension) -> None:
        pass

    def msvc_flags(self) -> list[str]:
        if not self.compiler.initialized:  # parallel jobs would race to do it
            self.compiler.initialize(self.plat_name)
        prelude = Path(self.build_temp, "prelude.h").resolve()
        prelude.parent.mkdir(parents=True, exist_ok=True)
        prelude.write_text(MSVC_PRELUDE)
        return [*MSVC_FLAGS, f"/FI{prelude}"]

    def unix_flags(self) -> list[str]:
        flags = UNIX_FLAGS + (LTO_FLAGS if self.lto else [])
        if sys.maxsize < 2**32 and platform.machine() in {"i386", "i686", "x86_64"}:
            flags += X87_FLAGS
        if MODE == "sanitized":
            flags += [*SANITIZER_FLAGS, "-fno-wrapv"]  # Python's own flags would hide signed overflow
        return flags


class TranslateAndCompile(Compile):
    """Runs Cython only when there is something to build, which keeps metadata and the sdist quick."""

    def run(self) -> None:
        # Clang needs a linker that can do it, and not every system has one.
        self.lto = MODE in ("auto", "compiled") and not compiler_fault(lto=True)
        super().run()

    def prepare(self, extension: Extension) -> None:
        """Compile, side by side, the modules that have changed. That leaves setuptools only the link."""
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(SOURCE.resolve() / "carom")]))
        command = [sys.executable, "-m", "_cython.translate", TRANSLATED]
        if subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=False).returncode:
            raise CompileError("Cython could not translate carom")
        flags, include = extension.extra_compile_args, sorted({str(file.parent) for file in SOURCE.rglob("*.h")})
        settings = repr((flags, getattr(self.compiler, "compiler_so", None)))
        folder = Path(self.build_temp, hashlib.sha256(settings.encode()).hexdigest()[:8])
        # Starting the longest jobs first keeps every core busy to the end.
        sources = sorted(map(str, TRANSLATED.glob("*.c")), key=os.path.getsize, reverse=True)
        objects = self.compiler.object_filenames(sources, output_dir=str(folder))
        for old in {*filter(Path.is_file, folder.rglob("*"))} - {*map(Path, objects)}:
            old.unlink()

        def build(source: str, target: str) -> None:
            if not os.path.exists(target):  # its name holds a hash of its inputs
                self.compiler.compile([source], str(folder), include_dirs=include, extra_postargs=flags)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(build, sources, objects))
        extension.extra_objects = sorted(objects)
        self.force = self.compiler.force = True  # dates cannot tell that the flags have changed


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


def compiler_fault(lto: bool = False) -> str | None:
    """Build an empty extension, which tells a missing compiler or header from an error in carom's own code."""
    if platform.python_implementation() != "CPython":
        return "the native build is for CPython"
    folder = tempfile.mkdtemp()
    try:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        command = Compile(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        command.lto = lto
        command.ensure_finalized()
        command.run()
    except (BaseError, CCompilerError, OSError) as error:
        return str(error)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    return None


def should_compile() -> bool:
    if MODE not in MODES:
        sys.exit(f"CAROM_BUILD must be one of {', '.join(MODES)}, not {MODE!r}")
    if MODE == "auto" and (fault := compiler_fault()):
        print(f"No working C compiler, so carom will be plain Python, which is far slower.\n{fault}", file=sys.stderr)
        return False
    return MODE != "pure"


if __name__ == "__main__":
    setup(
        ext_modules=[Extension("carom._modules", [])] if should_compile() else [],
        cmdclass={"build_ext": TranslateAndCompile, "build_py": CopySources},
    )
