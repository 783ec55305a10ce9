"""Finds what would keep a published game from running."""

import contextlib
import json
import posixpath
import re
import subprocess
import symtable
import sys
import warnings
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from . import HERE, BuildError, game_bundle, kinds, tools
from .archives import Files

ITCH_FILES, ITCH_PATH, ITCH_FILE_MB, ITCH_TOTAL_MB = 1000, 240, 200, 500
COMMENT = re.compile(r"^\s*(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)
SCRIPT_IMPORT = re.compile(r"""(?:\bfrom|\bimport|\brunGame\()\s*["'](\.\.?/[^"']+)["']""")
PYTHON_IMPORT = re.compile(r"""\{([\w, ]+)\} *= *\w+\.pyimport\(["']([\w.]+)["']\)""")
FILE_NAME = re.compile(r"""["'`(](?:\./)?([^"'`()\n]+\.\w+)(?=["'`)])""")


class Scripts(HTMLParser):
    """A page's JavaScript. An inline script has empty lines in front, so that its line numbers are the page's."""

    def __init__(self, path: str, content: bytes) -> None:
        super().__init__()
        self.addresses: list[str] = []
        self.texts: list[str] = []
        self.inside = False
        if kinds.suffix(path) in (".js", ".mjs"):
            self.texts.append(content.decode("utf-8-sig", "replace"))
        elif kinds.suffix(path) in kinds.PAGES:
            self.feed(content.decode("utf-8-sig", "replace"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.inside = tag == "script" and dict(attrs).get("type") in (None, "module", "text/javascript")
        if self.inside and (address := dict(attrs).get("src")):
            self.addresses.append(address)

    def handle_endtag(self, tag: str) -> None:
        self.inside = False

    def handle_data(self, data: str) -> None:
        if self.inside:
            self.texts.append("\n" * (self.getpos()[0] - 1) + data)


def check_entry_point(game: Files, left_out: dict[str, str]) -> None:
    """Follow the page to its scripts, and those to the Python functions that they call."""

    def require(path: str, user: str) -> None:
        if path not in game:
            raise BuildError(f"{user} needs {path}, {absence(path, game, left_out) or 'which is missing'}")

    if "index.html" not in game and not absence("index.html", game, left_out):
        raise BuildError("the folder has no index.html, so it is not a browser game; `carom new` writes one")
    require("index.html", "a browser game")
    reached = ["index.html"]
    for path in reached:
        scripts = Scripts(path, game[path])
        text = COMMENT.sub("", "\n".join(scripts.texts))
        for address in map(urlsplit, [*scripts.addresses, *SCRIPT_IMPORT.findall(text)]):
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address.path)))
            if not (address.scheme or needed.startswith(("/", "../", "runtime/")) or needed in reached):
                require(needed, path)
                reached.append(needed)
        for names, module in PYTHON_IMPORT.findall(text):
            if module.partition(".")[0] in {"carom", "numpy", "pyodide", *sys.stdlib_module_names}:
                continue
            stem = module.replace(".", "/")
            file = f"{stem}/__init__.py" if f"{stem}/__init__.py" in game else f"{stem}.py"
            if file in game or not re.search("loadPackage|unpackArchive|writeFile", text):
                require(file, path)
                check_defines(file, game[file], re.findall(r"\w+", names), path)
    for module in sorted(game_bundle.imports(game)[0] - sys.stdlib_module_names):
        if absence(file := f"{module.replace('.', '/')}.py", game, left_out):
            require(file, "an import")


def check_defines(path: str, source: bytes, names: list[str], user: str) -> None:
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):  # see check_syntax
        table = symtable.symtable(source.decode("utf-8-sig"), path, "exec")
        for name in names:
            if name not in table.get_identifiers() and not re.search(rb"import \*|def __getattr__", source):
                raise BuildError(f"{path} does not define {name}, which {user} calls")


def absence(path: str, game: Files, left_out: dict[str, str]) -> str | None:
    """Return why a host will not find a file that the game's folder seems to have."""
    for other, reason in left_out.items():
        if path == other or (other.endswith("/") and path.startswith(other)):
            return f"which is left out ({reason})"
    twin = next((other for other in game if other.lower() == path.lower()), path)
    return None if path in game or twin == path else f"but the file is called {twin}, and to a host the case matters"


def doubtful_names(game: Files, left_out: dict[str, str]) -> Iterator[str]:
    """Yield a warning for each file that the game names and a host will not find."""
    suffixes = set(map(kinds.suffix, [*game, *left_out]))  # most of what looks like a name is code, such as `(a.b)`
    for path, content in game.items():
        if kinds.suffix(path) in {*kinds.CODE, *kinds.MAPS, ".css"}:
            for name in dict.fromkeys(FILE_NAME.findall(content.decode(errors="replace"))):
                places = [posixpath.normpath(posixpath.join(posixpath.dirname(path), name)), name]
                is_file = (kinds.suffix(name) in suffixes or "/" in name) and not name.startswith("runtime/")
                if is_file and game.keys().isdisjoint(places):
                    reasons = (absence(place, game, left_out) for place in places)
                    if reason := next(filter(None, reasons), None):
                        yield f"{path} names {name}, {reason}."


def check_syntax(game: Files, runtime: Path) -> None:
    for path, content in game.items():
        if path.endswith(".py") and (fault := python_fault(path, content, runtime)):
            raise BuildError(f"{path}, line {fault}")
        for text in Scripts(path, content).texts:
            if (fault := script_fault(text, "module")) and script_fault(text, "commonjs"):
                raise BuildError(f"{path}, line {fault}")


def python_fault(path: str, source: bytes, runtime: Path) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        # The page's Python may be newer than this one, so it has the last word. It takes seconds to start.
        done = node([HERE / "runtime/syntax.mjs", runtime], source)
        here = getattr(error, "lineno", 1), getattr(error, "msg", error)
        fault = json.loads(done.stdout) if done.returncode == 0 else here
        return f"{fault[0] or 1}: SyntaxError: {fault[1]}" if fault else None
    return None


def script_fault(text: str, kind: str) -> str | None:
    output = node(["--check", f"--input-type={kind}"], text.encode()).stderr.decode(errors="replace")
    found = re.search(r"\[stdin\]:(\d+).*^(SyntaxError: [^\r\n]*)", output, re.DOTALL | re.MULTILINE)
    return f"{found[1]}: {found[2]}" if found else None


def node(arguments: list[str | Path], given: bytes) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([tools.node_program("node"), *arguments], input=given, capture_output=True, check=False)


def past_itch_limits(site: Files) -> Iterator[str]:
    if len(site) > ITCH_FILES:
        yield f"it has {len(site):,} files, and itch.io takes {ITCH_FILES:,}"
    if (total := sum(map(len, site.values())) / 1e6) > ITCH_TOTAL_MB:
        yield f"it unpacks to {total:,.1f} MB, and itch.io takes {ITCH_TOTAL_MB} MB"
    for path, content in site.items():
        if len(path) > ITCH_PATH:
            yield f"{path} has {len(path)} characters, and itch.io takes {ITCH_PATH}"
        if len(content) / 1e6 > ITCH_FILE_MB:
            yield f"{path} is {len(content) / 1e6:,.1f} MB, and itch.io takes {ITCH_FILE_MB} MB in one file"
