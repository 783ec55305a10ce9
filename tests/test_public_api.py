"""Public names and signatures are promised for good. Add a line to the pinned list for a new one; change none.

A function that gains an optional parameter gets a second line, and keeps its first.
"""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests/fixtures/public-api.txt"


@pytest.fixture(scope="module")
def reference():
    pytest.importorskip("pygame")
    return runpy.run_path(str(ROOT / "docs/reference.py"))


def listed(reference):
    for module, title, _, rows in reference["entries"]():
        yield f"{module}.{title}"
        yield from (f"{module}.{title.partition('(')[0]}.{call}" for call, _ in rows)


def test_public_names_and_signatures_are_the_pinned_ones(reference):
    current, pinned = list(listed(reference)), PINNED.read_text(encoding="utf-8").splitlines()
    assert [line for line in current if line not in pinned] == []
    by_name = {line.partition("(")[0]: line for line in current}
    assert [line for line in pinned if not extends(by_name.get(line.partition("(")[0], ""), line)] == []


def extends(new, old):
    """Say whether a signature is an earlier one with optional parameters added, so that every old call still works."""
    if new == old or "(" not in new or "(" not in old:
        return new == old
    (old_positional, old_named), (new_positional, new_named) = parameters(old), parameters(new)
    added = {*new_positional, *new_named} - {*old_positional, *old_named}
    kept = new_positional[: len(old_positional)] == old_positional and set(old_named) <= set(new_named)
    return kept and all("=" in parameter for parameter in added)


def parameters(line):
    """Return the positional parameters and the keyword-only ones, each with its default."""
    words = re.split(r", (?![^(]*\))", line.partition("(")[2][:-1])
    star = next((at for at, word in enumerate(words) if word.startswith("*")), len(words))
    return [word for word in words[:star] if word], [word for word in words[star:] if word != "*"]


def test_only_optional_parameters_extend_a_signature():
    old = "f(a, b=(0, 0), *, c=1)"
    assert extends("f(a, b=(0, 0), e=2, *, d=None, c=1)", old) and extends("f(*, a=1)", "f()")
    for broken in "", "f(a, b=(0, 1), *, c=1)", "f(a, e=2, b=(0, 0), *, c=1)", "f(a, b=(0, 0))", old[:-1] + ", d)":
        assert not extends(broken, old)


def test_the_reference_is_current_and_complete(reference):
    assert reference["page"]() == reference["PAGE"].read_text(encoding="utf-8")
    assert all(text for _, _, text, _ in reference["entries"]())
