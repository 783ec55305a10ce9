"""Writes the sidecar of a module that starts with `# header only`, so that its records and functions are written once.

A constant becomes an enum, a class a struct, and a function an inline function. What the module's own sidecar
declares is left to it.
"""

import ast
import re
from pathlib import Path

from . import HEADER_MARK

PREAMBLE = "from carom._native.libm cimport complex_of\nfrom carom._native.runtime cimport Block"
NUMBERS = {"bool": "bint", "int": "Py_ssize_t", "float": "double", "complex": "double complex", "None": "void"}
# What the factories in `_native/memory.py` make. Here {0} is the function's name, and {1} the record's.
FACTORIES = {
    "memory.view": "{1}* {0}(Block block, Py_ssize_t count) except NULL nogil:\n"
    "    return <{1}*>memory.room(block, count, sizeof({1}))",
    "memory.item": "{1}* {0}(Block block, Py_ssize_t index) except NULL nogil:\n"
    "    return <{1}*>memory.room(block, index + 1, sizeof({1})) + index",
    "memory.element": "{1}* {0}({1}* rows, Py_ssize_t index) noexcept nogil:\n    return rows + index",
    "memory.copier": "void {0}({1}* target, {1}* source) noexcept nogil:\n    target[0] = source[0]",
}


def write_sidecars(files: list[Path]) -> None:
    modules = {file: ast.parse(file.read_bytes(), file).body for file in files}
    # A `NamedTuple` is passed by value, and a plain class by its address.
    classes = [node for body in modules.values() for node in body if isinstance(node, ast.ClassDef)]
    types = NUMBERS | {node.name: f"{node.name}*" for node in classes if not node.bases}
    for file, body in modules.items():
        sidecar = file.with_suffix(".pxd")
        own = sidecar.read_text(encoding="utf-8") if sidecar.exists() else ""
        declared = re.findall(r"^cdef (?:struct |inline [^(]*?)(\w+)[:(]", own, re.MULTILINE)
        parts = [part for node in body if getattr(node, "name", "") not in declared for part in in_c(node, types, file)]
        sidecar.write_text("\n".join([HEADER_MARK, PREAMBLE, *parts, own]), encoding="utf-8")


def in_c(node: ast.stmt, types: dict[str, str], file: Path) -> list[str]:
    match node:
        case ast.Expr(ast.Constant()) | ast.ImportFrom("typing"):
            return []
        case ast.ImportFrom():
            return [
                ast.unparse(node).replace("from math ", "from carom._native.libm ").replace(" import ", " cimport ")
            ]
        case ast.Assign():
            return [assignment(name, value, file) for name, value in assigned(node)]
        case ast.ClassDef():
            return [f"cdef struct {node.name}:", *(f"    {line}" for each in node.body for line in fields(each, types))]
        case ast.FunctionDef():
            arguments = ", ".join(f"{c_type(each.annotation, types)} {each.arg}" for each in node.args.args)
            body = re.sub(r"\bcomplex\(", "complex_of(", ast.unparse(node).partition("\n")[2])
            return [f"cdef inline {c_type(node.returns, types)} {node.name}({arguments}) noexcept nogil:", body]
    raise SyntaxError(f"{file.name}, line {node.lineno}: a header has only `from` imports, constants, classes and defs")


def assigned(node: ast.Assign) -> list[tuple[str, ast.expr]]:
    """Return each name with its value, for `a = b = 0` and for `a, b = 0, 1`."""
    match node:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            return list(zip(map(ast.unparse, names), values, strict=True))
    return [(ast.unparse(name), node.value) for name in node.targets]


def assignment(name: str, value: ast.expr, file: Path) -> str:
    if not isinstance(value, ast.Call):
        return f"cdef enum:\n    {name} = {ast.unparse(value)}"
    if template := FACTORIES.get(ast.unparse(value.func)):
        return "cdef inline " + template.format(name, ast.unparse(value.args[0]))
    raise SyntaxError(f"{file.name}, line {value.lineno}: a header can call only {', '.join(FACTORIES)} here")


def fields(node: ast.stmt, types: dict[str, str]) -> list[str]:
    """A field has the type of its annotation, or else of its default, such as `0.0`, `int32_t()` or `Box()`."""
    if isinstance(node, ast.AnnAssign):
        return [f"{c_type(node.annotation, types)} {ast.unparse(node.target)}"]
    return [f"{type_of(value)} {name}" for name, value in (assigned(node) if isinstance(node, ast.Assign) else [])]


def type_of(default: ast.expr) -> str:
    if isinstance(default, ast.Call):
        return ast.unparse(default.func)
    return NUMBERS[type(ast.literal_eval(default)).__name__]


def c_type(annotation: ast.expr | None, types: dict[str, str]) -> str:
    """A list is a pointer to its first item."""
    if isinstance(annotation, ast.Subscript):
        return c_type(annotation.slice, types).rstrip("*") + "*"
    name = ast.unparse(annotation) if annotation else "None"
    return types.get(name, name)
