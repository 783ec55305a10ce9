"""Every example in the README, the manual and the docstrings runs, and every relative link leads somewhere.

To run one page's examples in the current folder: python tests/test_docs.py docs/PAGE.md
"""

import ast
import doctest
import importlib
import os
import re
import subprocess
import sys
import textwrap
import types
from pathlib import Path
from urllib.parse import unquote

import pytest

import carom

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = Path(carom.__file__).resolve().parent
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]
ARCADE = ROOT / "docs/arcade.md"  # it opens a window, so drawing/test_windows.py runs it
FENCE = re.compile(
    r"^(?P<indent> *)(?P<fence>```+)(?P<language>\w*).*\n(?P<code>(?:.*\n)*?)(?P=indent)(?P=fence)$", re.M
)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|\b(?:src|href)=\"([^\"]+)\"|^\[[^\]]+\]: +(\S+)", re.M)
DOCTEST_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

needs_processes = pytest.mark.skipif(sys.platform == "emscripten", reason="a browser has no processes")


def read(path):
    return path.read_text(encoding="utf-8")


def examples(page):
    """Yield the language, the code and the number of lines above it."""
    text = read(page)
    for block in FENCE.finditer(text):
        if block["language"] in {"python", "py", "pycon"}:
            yield block["language"], textwrap.dedent(block["code"]), text.count("\n", 0, block.start("code"))


def run_session(text, names, path, line):
    session = doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), line)
    session.globs = names
    report = []
    result = doctest.DocTestRunner(optionflags=DOCTEST_FLAGS).run(session, out=report.append, clear_globs=False)
    assert result.attempted, f"{path}:{line} has no >>> prompt"
    assert not result.failed, "".join(report)


def run_page(page):
    """Run a page's blocks in order as one main program."""
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = os.path.abspath("example.py")
    sys.argv = [program.__file__]
    for language, code, line in examples(page):
        if language == "pycon":
            run_session(code, vars(program), page, line)
            continue
        try:
            exec(compile("\n" * line + code, str(page), "exec"), vars(program))
        except SystemExit as stop:  # it must not hide the blocks that follow
            if stop.code:
                raise


def try_page(page, folder):
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE.parent), "SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, __file__, page]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300, check=False
    )


def docstrings():
    """Read them from the source, since a compiled function's would escape doctest's own search."""
    for path in sorted(PACKAGE.rglob("*.py")):
        if ">>>" in (source := read(path)):
            for node in ast.walk(ast.parse(source)):
                text = node.value.value if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) else None
                if isinstance(text, str) and ">>>" in text:
                    yield pytest.param(path, node.lineno - 1, text, id=f"{path.relative_to(PACKAGE)}:{node.lineno}")


def anchors(page):
    """Return the fragments that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ +(.*)$", FENCE.sub("", read(page)), re.M)
    names = [re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{names[:at].count(name)}" if name in names[:at] else name for at, name in enumerate(names)}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    for link in map("".join, LINK.findall(prose)):
        if not re.match(r"\w+:", link):
            path, _, fragment = unquote(link).partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (fragment and target.suffix == ".md" and fragment not in anchors(target)):
                yield link


@needs_processes
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page)) and page != ARCADE], ids=lambda page: page.name
)
def test_a_pages_examples_run(page, tmp_path):
    result = try_page(page, tmp_path)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(("path", "line", "text"), list(docstrings()))
def test_a_docstrings_examples_run(path, line, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    public = {name: getattr(carom, name) for name in carom.__all__}
    run_session(text, {"carom": carom, **vars(importlib.import_module(name)), **public}, path, line)


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/reference-examples/*.txt")), ids=lambda path: path.stem)
def test_an_example_of_the_reference_runs_on_its_own(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "import pygame" in read(path):
        pytest.importorskip("pygame")
    if ".tolist()" in read(path):
        pytest.importorskip("numpy")
    run_session(read(path), {name: getattr(carom, name) for name in carom.__all__}, path, 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


@needs_processes
@pytest.mark.parametrize(
    ("last_block", "complaint"), [("```python\nx / 0\n```", "line 10"), ("```pycon\n>>> x\n3\n```", "Got:\n    2")]
)
def test_a_wrong_example_is_noticed(last_block, complaint, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        f"```pycon\n>>> x = 1\n```\n- item\n  ```python\n  x += 1\n  raise SystemExit\n  ```\n{last_block}\n"
    )
    result = try_page(page, tmp_path)
    assert result.returncode == 1
    assert complaint in result.stderr


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`, c\n[1](#a-b-c) [2](page.md#d) ![3](gone.png) [4](https://example.org) `f[0](x)`\n")
    assert list(broken_links(page)) == ["page.md#d", "gone.png"]


if __name__ == "__main__":
    run_page(Path(sys.argv[1]).resolve())
