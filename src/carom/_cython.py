"""Which modules Cython translates to C, and with what options. `setup.py` and the browser's build both follow this."""

import re
from pathlib import Path

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for readers and mypy; the .pxd holds the C types
    "infer_types": True,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # the few modules with public methods turn it on, to keep their signatures
    "emit_code_comments": False,
}
# Python cannot hand these modules and packages a None, so they are spared the check for one.
UNCHECKED = ("_broadphase", "_geometry", "_native.keys")


def sources(root: Path) -> dict[str, Path]:
    """Return the source of each module to compile. A sidecar marked as a header is the whole of its module in C."""
    found = {
        ".".join(sidecar.relative_to(root).with_suffix("").parts): sidecar.with_suffix(".py")
        for sidecar in sorted((root / "carom").rglob("*.pxd"))
        if not sidecar.read_text(encoding="utf-8").startswith("# header only")
    }
    return found | {"carom._native.runtime": root / "carom/_native/runtime.pyx"}


def is_among(module: str, names: tuple[str, ...]) -> bool:
    """Return whether a module is one of `names`, or is in a package that is."""
    return any(f"{module}.".startswith(f"carom.{name}.") for name in names)


def inputs(source: Path, root: Path) -> list[Path]:
    """Return the files that decide a module's C: its source, and every sidecar that it reaches by `cimport`.

    Cython's own list misses `from . cimport x`, and a module built against an old layout would corrupt memory.
    """
    found: set[Path] = set()
    waiting = [source, source.with_suffix(".pxd")]
    while waiting:
        file = waiting.pop()
        if file not in found and file.is_file():
            found.add(file)
            waiting += [folder / "__init__.pxd" for folder in file.parents if root in folder.parents]
            for module in cimports(file, root):
                waiting += [module.with_suffix(".pxd"), module / "__init__.pxd"]
    return sorted(found)


def cimports(file: Path, root: Path) -> list[Path]:
    """Return the path, without a suffix, of each name in a file's `cimport` lines that could be a module."""
    found = []
    lines = re.findall(
        r"^ *(?:from +(\.*)(\S*) +)?cimport +(\([^)]*|.*)", file.read_text(encoding="utf-8"), re.MULTILINE
    )
    for dots, package, names in lines:
        base = (file.parents[len(dots) - 1] if dots else root).joinpath(*package.split("."))
        found += [base, *(base.joinpath(*name.split(".")) for name in re.findall(r"\w[\w.]*", names))]
    return found
