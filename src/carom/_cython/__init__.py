"""Turns carom's source into the C of one binary. `setup.py` and the browser's build both run `translate`."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
HEADER_MARK = "# header only"


def is_header(file: Path) -> bool:
    """Say whether a source or a sidecar is of a module that has no C file, because it is inlined where it is used."""
    return file.is_file() and file.read_text(encoding="utf-8").startswith(HEADER_MARK)


def sources() -> list[Path]:
    """Return the source of each compiled module. That is its `.pyx` if it has one."""
    found = []
    for sidecar in sorted(PACKAGE.rglob("*.pxd")):
        plain, twin = sidecar.with_suffix(".py"), sidecar.with_suffix(".pyx")
        if not (is_header(sidecar) or is_header(plain)):
            found.append(twin if twin.exists() else plain)
    return found


def inputs() -> list[Path]:
    """Return every file that goes into the binary."""
    native = [file for pattern in ("*.pxd", "*.pyx", "*.h") for file in PACKAGE.rglob(pattern)]
    return sorted({*native, *sources(), *filter(is_header, PACKAGE.rglob("*.py"))})
