"""Makes Cython's modules fit to be linked into one binary.

Cython expects a binary for each module. So a module reaches another's functions and variables through pointers,
which it looks up at import, and it imports every module that its sidecar leads to. Here the linker joins them instead.
"""

import re
from typing import Any

LOOKUPS = (
    "generate_c_function_export_code",
    "generate_c_variable_export_code",
    "generate_c_function_import_code_for_module",
    "generate_c_variable_import_code_for_module",
)
EDITS = [
    # Another module's variable, and another module's function.
    (r"^static (.*)\*__pyx_vp_(5carom.*) = 0;\n#define .*", r"extern \1__pyx_v_\2;"),
    (r"^static (?:CYTHON_INLINE )?([^(\n]*)\(\*(__pyx_f_5carom\w+)\)", r"extern \1\2"),
    # This module's own. A method's name goes on with a digit, and stays private.
    (r"^static (?=[^(=\n]*\b__pyx_v_OWN)", ""),
    (r"^static (?=[^(=\n]*\b__pyx_f_OWN\D)", "extern "),
]
TYPE_IMPORTS = re.compile(r"/\*--- Type import code ---\*/\n(.*?)^}", re.DOTALL | re.MULTILINE)
ONE_IMPORT = re.compile(r" *(\w+) = PyImport_ImportModule\(\"carom.*?__Pyx_DECREF\(\1\); \1 = 0;\n", re.DOTALL)


def omit_lookups(module_node: Any) -> None:
    """Change Cython's `ModuleNode` class, for the rest of this process."""
    for method in LOOKUPS:
        setattr(module_node, method, lambda *_: None)


def entry_point(module: str) -> str:
    return "start_" + module.replace(".", "__")


def linked(code: str, module: str) -> str:
    """Return a module's C, changed to call the other modules directly."""
    own = "".join(f"{len(part)}{part}_" for part in module.split("."))  # as Cython spells it in C
    for pattern, replacement in EDITS:
        code = re.sub(pattern.replace("OWN", own), replacement, code, flags=re.MULTILINE)
    rest = TYPE_IMPORTS.sub("", code)
    used = {*re.findall(r"mstate(?:_global)?->__pyx_ptype_(\w+)", rest), *re.findall(r"__pyx_vtabptr_(\w+)->", rest)}

    def if_used(found: re.Match[str]) -> str:
        return found[0] if used.intersection(re.findall(r"__pyx_ptype_(\w+)", found[0])) else ""

    code = TYPE_IMPORTS.sub(lambda found: ONE_IMPORT.sub(if_used, found[0]), code)
    return f"#define CYTHON_NO_PYINIT_EXPORT\n#define PyInit_{module.rpartition('.')[2]} {entry_point(module)}\n{code}"
