"""Compiles every module that has a `.pxd` sidecar, or none of them.

The environment variable CAROM_BUILD chooses:

auto       compile if there is a working C compiler (the default)
compiled   compile or fail
pure       do not compile
sanitized  compile with AddressSanitizer and UndefinedBehaviorSanitizer
"""

import gc
import hashlib
import os
import platform
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

MODES = ("auto", "compiled", "pure", "sanitized")
MODE = os.environ.get("CAROM_BUILD") or "auto"
SOURCE = Path("src")
CORES = min(os.cpu_count() or 1, 16)

# The installed package needs these too, to build for the browser. It cannot be imported before it is built.
CYTHON = runpy.run_path(str(Path(__file__).parent / SOURCE / "carom/_cython.py"))
DIRECTIVES, UNCHECKED, is_among = CYTHON["DIRECTIVES"], CYTHON["UNCHECKED"], CYTHON["is_among"]
# These hold the inner loops. The rest mostly call into Python, where -O2 doubles the compile time and gains nothing.
HOT = (
    "_broadphase",
    "_geometry.bodies",
    "_geometry.casts.box_shortcuts",
    "_geometry.casts.ray_shortcuts",
    "_geometry.minkowski.minkowski",
    "_geometry.minkowski.piece_pairs",
    "_geometry.overlap",
    "_geometry.visibility.envelope",
    "_geometry.penetration.closed_forms",
    "_geometry.penetration.oriented_trees",
    "_native.keys",
    "_shapes.solid",
    "_values",
    "_world.pairs.bit_sort",
    "_world.pairs.bulk_contacts",
    "_world.motion.controller",
    "_world.motion.crowd",
    "_world.motion.crowd_pairs",
    "_world.motion.move_shortcuts",
    "_world.motion.separation",
    "_world.motion.solid_grid",
    "_world.motion.surroundings",
    "_world.pairs.narrow_phase",
    "_world.pairs.pair_cache",
    "_world.pairs.pair_search",
    "_world.queries.context",
    "_world.queries.nearest",
    "_world.step.scheduler",
    "_world.step.touching",
    "_world.storage.changes",
    "_world.storage.planning",
    "_world.storage.saved_rows",
    "_world.storage.store",
)
# These run seldom, so they are built for a quick compile.
COLD = ("_world.pairs.lower_bound", "_world.queries.drawing", "_world.saving.movers", "_world.saving.records")
COLD += ("debug._clipping", "debug._figures")

# Answers must have the same bits everywhere, so every operation rounds by itself. These come after the user's
# CFLAGS and overrule them. The order matters: -fno-fast-math resets the two after it.
UNIX_FLAGS = ["-O2", "-g0", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno"]
UNIX_FLAGS += ["-w"]  # the C is generated, and the analyses behind its warnings lengthen the install
UNIX_FLAGS += ["-fno-tree-slp-vectorize"]  # pairing a point's x and y sends them through memory, which stalls
# Linking with fast-math would make the whole process flush tiny numbers to zero.
UNIX_LINK_FLAGS = ["-O2", "-fno-fast-math"]
X87_FLAGS = ["-msse2", "-mfpmath=sse"]  # 32-bit x86 otherwise computes with 80 bits
# Unoptimised, because optimising instrumented code takes far longer than it saves in the tests.
SANITIZER_FLAGS = ["-O0", "-g1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
MSVC_PRELUDE = "#pragma fp_contract(off)\n"  # before Visual Studio 2022, /fp:precise fuses and no flag stops it


def modules(checked: bool) -> list[Extension]:
    return [
        Extension(
            module, [source.as_posix()], define_macros=[("CYTHON_CCOMPLEX", "0")], include_dirs=["src/carom/_native"]
        )
        for module, source in CYTHON["sources"](SOURCE).items()
        if is_among(module, UNCHECKED) != checked
    ]


def translate(checked: bool) -> None:
    """Translate to C the modules whose inputs have changed."""
    from Cython import __version__  # noqa: PLC0415 - a pure build works without it
    from Cython.Build import cythonize  # noqa: PLC0415

    gc.set_threshold(200_000)  # Cython otherwise spends a third of its time collecting
    directives = {**DIRECTIVES, "nonecheck": checked}
    options = {"include_path": ["src"], "build_dir": "build/c", "compiler_directives": directives, "nthreads": CORES}
    stale = []
    for extension in modules(checked):
        source = Path(extension.sources[0])
        translated, stamp = (Path("build/c", source).with_suffix(suffix) for suffix in (".c", ".digest"))
        texts = [file.read_bytes() for file in CYTHON["inputs"](source, SOURCE)]
        digest = hashlib.sha256(repr((__version__, directives, texts)).encode()).hexdigest()
        if not (translated.exists() and stamp.exists() and stamp.read_text() == digest):
            stamp.unlink(missing_ok=True)
            stale.append((extension, stamp, digest))
    cythonize([extension for extension, _, _ in stale], force=True, **options)
    for _, stamp, digest in stale:
        stamp.write_text(digest)


class Compile(build_ext):
    """Compiles C with the flags that suit the compiler."""

    def build_extensions(self) -> None:
        compile_flags, link_flags = self.msvc_flags() if self.compiler.compiler_type == "msvc" else self.unix_flags()
        for extension in self.extensions:
            level = "-O2" if is_among(extension.name, HOT) else "-Og" if is_among(extension.name, COLD) else "-O1"
            extension.extra_compile_args = [flag.replace("-O2", level) for flag in compile_flags]
            extension.extra_link_args = link_flags
        super().build_extensions()

    def msvc_flags(self) -> tuple[list[str], list[str]]:
        if not self.compiler.initialized:  # parallel jobs would race to do it
            self.compiler.initialize(self.plat_name)
        prelude = Path(self.build_temp, "prelude.h").resolve()
        prelude.parent.mkdir(parents=True, exist_ok=True)
        prelude.write_text(MSVC_PRELUDE)
        return [*MSVC_FLAGS, f"/FI{prelude}"], []

    def unix_flags(self) -> tuple[list[str], list[str]]:
        extra = []
        if sys.maxsize < 2**32 and platform.machine() in {"i386", "i686", "x86_64"}:
            extra += X87_FLAGS
        if MODE == "sanitized":
            extra += [*SANITIZER_FLAGS, "-fno-wrapv"]  # Python's own flags would hide signed overflow
        return UNIX_FLAGS + extra, UNIX_LINK_FLAGS + extra


class TranslateAndCompile(Compile):
    """Runs Cython only when there is something to build, which keeps metadata and the sdist quick."""

    def build_extensions(self) -> None:
        translate(checked=True)
        translate(checked=False)
        for extension in self.extensions:
            source = Path(extension.sources[0])
            extension.sources = [Path("build/c", source).with_suffix(".c").as_posix()]
            text = "".join(file.read_text(encoding="utf-8") for file in CYTHON["inputs"](source, SOURCE))
            headers = list(SOURCE.rglob("*.h"))  # one includes another
            extension.depends = list(map(str, headers)) if any(header.name in text for header in headers) else []
        # Starting the longest jobs first keeps every core busy to the end.
        self.extensions.sort(key=lambda extension: -os.path.getsize(extension.sources[0]))
        self.parallel = self.parallel or CORES
        super().build_extensions()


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


def compiler_fault() -> str | None:
    """Build an empty extension, which tells a missing compiler or header from an error in carom's own code."""
    if platform.python_implementation() != "CPython":
        return "the native build is for CPython"
    folder = tempfile.mkdtemp()
    try:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        command = Compile(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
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
        ext_modules=modules(True) + modules(False) if should_compile() else [],
        cmdclass={"build_ext": TranslateAndCompile, "build_py": CopySources},
    )
