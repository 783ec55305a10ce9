"""Compiles every module that has a `.pxd` sidecar."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
FLAGS = ["-O2", "-g0", "-ffp-contract=off", "-fno-math-errno"]
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for readers and mypy; the .pxd holds the C types
    "infer_types": True,
    "cdivision": True,
    "auto_pickle": False,
}
# Python cannot hand these packages' kernels a None, so they are spared the check at every field.
UNCHECKED = {"_geometry", "_index"}


def extensions(checked: bool) -> list[Extension]:
    sources = [SOURCE / "carom/_native/runtime.pyx"] if checked else []
    sources += [
        sidecar.with_suffix(".py")
        for sidecar in sorted(SOURCE.rglob("*.pxd"))
        if sidecar.parent.name != "_native" and (sidecar.parent.name not in UNCHECKED) == checked
    ]
    modules = [
        Extension(
            ".".join(source.relative_to(SOURCE).with_suffix("").parts),
            [source.as_posix()],
            define_macros=[("CYTHON_CCOMPLEX", "0")],
            include_dirs=["src/carom/_native"],
            extra_compile_args=FLAGS,
        )
        for source in sources
    ]
    directives = {**DIRECTIVES, "nonecheck": checked}
    return cythonize(modules, include_path=["src"], build_dir="build/c", compiler_directives=directives, nthreads=2)


if __name__ == "__main__":
    setup(ext_modules=extensions(True) + extensions(False), options={"build_ext": {"parallel": os.cpu_count()}})
