"""Makes the copy of carom that Cython reads."""

import ast
import functools
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import PACKAGE, headers, inputs, is_header, sources

CIMPORT = re.compile(r"^ *(?:from +(\.*)(\S*) +)?cimport +(\([^)]*|.*)", re.MULTILINE)
C_TYPE = re.compile(r"^cdef (?:class|struct) (\w+)", re.MULTILINE)


def stage(root: Path) -> list[Path]:
    """Fill the folder, and return the sources to compile."""
    for file in [*inputs(), *PACKAGE.rglob("__init__.py")]:
        copy = root / "carom" / file.relative_to(PACKAGE)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    headers.write_sidecars(list(filter(is_header, root.rglob("*.py"))))
    staged = [root / "carom" / source.relative_to(PACKAGE) for source in sources()]
    plain = [source for source in staged if source.suffix == ".py"]
    for source in plain:
        sidecar = source.with_suffix(".pxd")
        own = sidecar.read_text(encoding="utf-8")
        sidecar.write_text("".join(implied_cimports(source, own)) + own, encoding="utf-8")
    for source in plain:
        drop_header_imports(source, root)
    return staged


def origin(source: Path, node: ast.ImportFrom) -> Path:
    """Return the package, or the module without its suffix, that a relative import takes its names from."""
    return source.parents[node.level - 1].joinpath(*(node.module or "").split("."))


def implied_cimports(source: Path, own: str) -> Iterator[str]:
    """Yield a `cimport` for each compiled module that a source imports, and each C type that its sidecar names."""
    tree = ast.parse(source.read_bytes(), source)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = origin(source, node)
            if base.is_dir():  # an import within a function would make a circle
                known = {sidecar.stem for sidecar in base.glob("*.pxd") if node in tree.body}
            else:
                theirs = base.with_suffix(".pxd").read_text("utf-8") if base.with_suffix(".pxd").exists() else ""
                known = {*C_TYPE.findall(theirs)} & {*re.findall(r"\w+", own)}
            if names := [ast.unparse(alias) for alias in node.names if alias.name in known]:
                yield f"from {'.' * node.level}{node.module or ''} cimport {', '.join(names)}\n"


@functools.cache
def cimports(file: Path, root: Path) -> list[Path]:
    return cimported(file.read_text(encoding="utf-8"), file, root)


def cimported(text: str, file: Path, root: Path) -> list[Path]:
    """Return the sidecars that some of a file's text names. Cython's own list misses `from . cimport x`."""
    found = [folder / "__init__.pxd" for folder in file.parents if root in folder.parents]
    for dots, package, names in CIMPORT.findall(text):
        base = (file.parents[len(dots) - 1] if dots else root).joinpath(*package.split("."))
        for module in [base, *(base.joinpath(*name.split(".")) for name in re.findall(r"\w[\w.]*", names))]:
            found += [module.with_suffix(".pxd"), module / "__init__.pxd"]
    return [sidecar for sidecar in found if sidecar.is_file()]


def reach(files: list[Path], root: Path) -> list[Path]:
    """Return those of the files that exist, and every sidecar that they lead to."""
    found: set[Path] = set()
    waiting = list(filter(Path.is_file, files))
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += cimports(file, root)
    return sorted(found)


@functools.cache
def needs_no_import(sidecar: Path, root: Path) -> bool:
    """Say whether a module is all inlined. Importing any other runs the code that sets its variables."""
    return is_header(sidecar) and all(is_header(file) or file.stem == "runtime" for file in reach([sidecar], root))


def drop_header_imports(source: Path, root: Path) -> None:
    """Spare a compiled module the time to load the Python form of the headers whose C form it uses."""
    statements = CIMPORT.findall(source.with_suffix(".pxd").read_text(encoding="utf-8"))
    names = {name for _, _, listed in statements for name in re.findall(r"\w+", listed)}
    text = source.read_text(encoding="utf-8")
    lines = text.split("\n")
    for node in ast.parse(text, source).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            base = origin(source, node)
            node.names = [
                alias
                for alias in node.names
                if (alias.asname or alias.name) not in names
                or not needs_no_import((base / alias.name if base.is_dir() else base).with_suffix(".pxd"), root)
            ]
            blanks = [""] * ((node.end_lineno or 0) - node.lineno)  # errors keep their line numbers
            lines[node.lineno - 1 : node.end_lineno] = [ast.unparse(node) if node.names else "", *blanks]
    source.write_text("\n".join(lines), encoding="utf-8")
