"""Cuts the sidecars that a module reaches down to the declarations that it may use.

Cython reads every such sidecar again for each module, and writes all their inline functions into its C. Whole, they
took most of the time to translate and much of the time to compile. A declaration stays if the module, or a declaration
that stays, has its name as a word.
"""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import staging

WORD = re.compile(r"\w+")
STATEMENT = re.compile(r"^(?:@.*\n)*\w.*\n(?:(?![\w@]).*\n)*", re.MULTILINE)  # with its decorators and its body
# These find the names that a statement declares. One that fits neither, such as an `extern` block, always stays.
TYPE = re.compile(r"^cdef (?:class |struct |enum:\n    (?=.*\s*\Z))(\w+)", re.MULTILINE)
FUNCTION_OR_VARIABLES = re.compile(r"^cp?def (?!extern |enum\b)(?:.*?(\w+)\(|\w+\** ([\w, ]+)\s*\Z)", re.MULTILINE)
BODY = re.compile(r"^ *(?:cp?def (?!class |struct |enum\b|extern )|\)).*:(?: *#.*)?$", re.MULTILINE)
LOCALS = re.compile(r"^ *@cython\.locals\([^)]*\)\n", re.MULTILINE)


class Declaration(NamedTuple):
    text: str
    names: frozenset[str]
    words: frozenset[str]
    sidecars: list[Path]
    for_code: bool  # only code can use it, and a field or an argument of the same name does not
    has_code: bool


def parse(text: str, sidecar: Path, root: Path) -> Iterator[Declaration]:
    def declare(text: str, names: str, words: str, for_code: bool = False, has_code: bool = False) -> Declaration:
        declared, used = frozenset(WORD.findall(names)), frozenset(WORD.findall(words))
        return Declaration(text, declared, used, staging.cimported(text, sidecar, root), for_code, has_code)

    for statement in STATEMENT.findall(text + "\n"):
        has_code = bool(BODY.search(statement))
        declaration = statement if has_code else LOCALS.sub("", statement)  # those are for the sidecar's own module
        if statement.startswith("from ") and (cimport := staging.CIMPORT.match(statement)):
            for alias in filter(None, map(str.strip, re.sub(r"#.*|\(", "", cimport[3]).split(","))):
                yield declare(
                    f"from {cimport[1]}{cimport[2]} cimport {alias}\n", alias, alias, has_code=" as " in alias
                )
        elif found := TYPE.search(declaration):
            yield declare(declaration, found[1], declaration, has_code=has_code)
        elif found := FUNCTION_OR_VARIABLES.search(declaration):
            yield declare(declaration, found[1] or found[2], declaration, for_code=True, has_code=has_code)
        else:
            yield declare(declaration, "", declaration, has_code=has_code)


@functools.cache
def declarations(sidecar: Path, root: Path) -> list[Declaration]:
    return list(parse(sidecar.read_text(encoding="utf-8"), sidecar, root))


def files_of(source: Path, root: Path) -> dict[Path, str]:
    """Return the text of each file that Cython must see to translate a module. The module's own files stay whole."""
    whole = {file: file.read_text(encoding="utf-8") for file in (source, source.with_suffix(".pxd")) if file.exists()}
    in_code = {word for text in whole.values() for word in WORD.findall(text)}
    anywhere = set(in_code)
    reached = {sidecar for file in whole for sidecar in staging.cimports(file, root)}

    def kept(sidecar: Path) -> list[Declaration]:
        return [
            each
            for each in declarations(sidecar, root)
            if not each.names or each.names & (in_code if each.for_code else anywhere)
        ]

    size = 0
    while size < (size := len(in_code) + len(anywhere) + len(reached)):
        for each in [each for sidecar in reached for each in kept(sidecar)]:
            anywhere |= each.words
            reached.update(each.sidecars)
            if each.has_code:
                in_code |= each.words
    return {sidecar: "".join(each.text for each in kept(sidecar)) for sidecar in sorted(reached)} | whole
