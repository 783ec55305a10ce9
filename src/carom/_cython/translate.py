"""Writes the binary's C files: `python -m _cython.translate FOLDER`, with carom's own folder on the path.

It does not import carom, whose binary may be the one that is being replaced. Each file is named after a hash of its
inputs, so one that is in the folder already is up to date.
"""

import ast
import gc
import hashlib
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from . import PACKAGE, linking, pruning, staging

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
UNCHECKED = ("carom._broadphase.", "carom._geometry.", "carom._native.keys.")
PRELUDE = "#define CYTHON_CCOMPLEX 0\n"  # C's own complex numbers have rules for infinity, and MSVC lacks them
IMPORTER = "carom._modules"
SUPPORT = "carom._support"  # Cython's own routines, which each module would otherwise repeat


def headers_behind(files: dict[Path, str], headers: dict[str, bytes]) -> list[bytes]:
    """Return all the C headers, if the files name one."""
    return [*headers.values()] if any(name in text for name in headers for text in files.values()) else []


def write_root(files: dict[Path, str], root: Path) -> None:
    """Write the copy of carom that Cython reads for one module."""
    for package in sorted({folder for file in files for folder in file.parents[:-1]}):
        (root / package).mkdir(parents=True, exist_ok=True)
        (root / package / "__init__.py").touch()
    for file, text in files.items():
        (root / file).write_text(text, encoding="utf-8")


def directives_of(module: str) -> dict[str, object]:
    return DIRECTIVES | {"nonecheck": not f"{module}.".startswith(UNCHECKED)}


def table_of(modules: list[str], root: Path) -> str:
    """Return the C by which `_modules.pyx` finds each module, and each package that has only a docstring."""
    declarations = "".join(f"PyObject* {linking.entry_point(module)}(void);\n" for module in modules)
    rows = "".join(f'    {{"{module}", {linking.entry_point(module)}}},\n' for module in modules)
    for file in sorted(root.rglob("__init__.py")):
        if all(
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            for node in ast.parse(file.read_bytes()).body
        ):
            rows += f'    {{"{".".join(file.parent.relative_to(root).parts)}", 0}},\n'
    return f"\n{declarations}const struct carom_module carom_modules[] = {{\n{rows}    {{0, 0}},\n}};\n"


def translate(module: str, source: Path, files: dict[Path, str], output: Path, root: Path, table: str) -> bool:
    """Write one C file, and say whether Cython could. It prints the errors itself."""
    main = import_module("Cython.Compiler.Main")
    linking.omit_lookups(import_module("Cython.Compiler.ModuleNode").ModuleNode)
    gc.set_threshold(200_000)  # Cython otherwise spends a third of its time collecting
    root.mkdir()
    write_root(files, root)
    os.chdir(root)  # tracebacks then name carom/...
    draft = root / output.name
    options = main.CompilationOptions(main.default_options, compiler_directives=directives_of(module))
    options.include_path, options.output_file, options.module_name = [str(root)], str(draft), module
    if module == SUPPORT:
        options.shared_c_file_path, options.shared_utility_features_disabled = str(draft), ["MemoryView"]
        failed = import_module("Cython.Build.SharedModule").generate_shared_module(options)[0]
    else:
        options.shared_utility_qualified_name = None if module == IMPORTER else SUPPORT
        failed = main.compile_single(str(root / source), options, module).num_errors
    if not failed:
        code = draft.read_text(encoding="utf-8")
        draft.write_text(PRELUDE + (code + table if module == IMPORTER else linking.linked(code, module)), "utf-8")
        draft.replace(output)
    return not failed


def update(folder: Path, scratch: Path) -> bool:
    root = scratch / "whole"
    sources = [source.relative_to(root) for source in staging.stage(root)]
    modules = {".".join(source.with_suffix("").parts): source for source in sources}
    modules[SUPPORT] = Path("support")  # it has no source
    table = table_of(list(modules), root)
    modules[IMPORTER] = Path("carom/_modules.pyx")
    method = import_module("Cython").__version__, PRELUDE, Path(linking.__file__).read_bytes()
    headers = {file.name: file.read_bytes() for file in sorted(PACKAGE.rglob("*.h"))}
    files, outputs = {}, {}
    for module, source in modules.items():
        files[module] = {file.relative_to(root): text for file, text in pruning.files_of(root / source, root).items()}
        texts = [*files[module].values()], headers_behind(files[module], headers)
        key = method, directives_of(module), texts, module == IMPORTER and table
        outputs[module] = folder / f"{module}-{hashlib.sha256(repr(key).encode()).hexdigest()[:12]}.c"
    for old in {*folder.glob("*.c")} - {*outputs.values()}:
        old.unlink()
    stale = [module for module in modules if not outputs[module].exists()]
    print(f"Translating {len(stale)} of {len(modules)} modules to C", flush=True)
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 16)) as pool:
        jobs = [
            pool.submit(translate, module, modules[module], files[module], outputs[module], scratch / str(k), table)
            for k, module in enumerate(stale)
        ]
        return all(job.result() for job in jobs)


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target) as scratch:
        sys.exit(not update(target, Path(scratch)))
