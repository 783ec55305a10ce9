"""Public names and signatures are promised for good. Add a line to the pinned list for a new one; change none."""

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
    assert list(listed(reference)) == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_reference_is_current_and_complete(reference):
    assert reference["page"]() == reference["PAGE"].read_text(encoding="utf-8")
    assert all(text for _, _, text, _ in reference["entries"]())
