"""Which modules Cython translates to C, and with what options. `setup.py` and the browser's build both follow this."""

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
