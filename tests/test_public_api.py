"""Public names and signatures are promised for good.

`public-api.txt` pins them: add a line for a new name, and a second line for a function that gains an argument.
`public-api-d461e1d.txt` holds the released ones, and never changes. Every call that a line of either file allows must
still bind, with the same defaults.
"""

import builtins
import inspect
import math
import pkgutil
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import carom

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests/fixtures/public-api.txt"
RELEASED = ROOT / "tests/fixtures/public-api-d461e1d.txt"


@pytest.fixture(scope="module")
def reference():
    pytest.importorskip("pygame")
    return runpy.run_path(str(ROOT / "docs/reference.py"))


def listed(reference):
    for module, title, _, rows in reference["entries"]():
        yield f"{module}.{title}"
        yield from (f"{module}.{title.partition('(')[0]}.{call}" for call, _ in rows)


def parsed(parameters):
    names = {"ALL": 2**64 - 1, "inf": math.inf, "radians": math.radians}
    return inspect.signature(eval(f"lambda {parameters}: None", names))


def calls(signature):
    """Yield the shortest and the longest call, each with every split into positional and keyword arguments."""
    parameters = signature.parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    extra = {f"any_{p.name}": None for p in parameters if p.kind is p.VAR_KEYWORD}
    if any(p.kind is p.VAR_POSITIONAL for p in parameters):
        required = {p.name: p.name for p in named if p.kind is p.KEYWORD_ONLY and p.default is p.empty}
        yield list(range(len(named) + 2)), required
    for given in [p for p in named if p.default is p.empty], named:
        for split in range(sum(p.kind is not p.KEYWORD_ONLY for p in given) + 1):
            yield [p.name for p in given[:split]], {p.name: p.name for p in given[split:]} | extra


def keeps(old, new):
    """Say whether each call of `old` gives the same values to the same parameters of `new`."""
    for args, kwargs in calls(old):
        before = old.bind(*args, **kwargs)
        try:
            after = new.bind(*args, **kwargs)
        except TypeError:
            return False
        before.apply_defaults()
        after.apply_defaults()
        if not before.arguments.items() <= after.arguments.items():
            return False
    return True


@pytest.mark.parametrize("fixture", [RELEASED, PINNED], ids=lambda path: path.stem)
def test_promised_calls_still_bind_with_the_same_defaults(reference, fixture):
    names = {line.partition("(")[0] for line in listed(reference)}
    for line in fixture.read_text(encoding="utf-8").splitlines():
        name, bracket, inside = line.removesuffix(")").partition("(")
        thing = pkgutil.resolve_name(name)
        assert name in names, line
        if inspect.isclass(thing) and issubclass(thing, BaseException):
            assert set(inside.split(", ")) <= {base.__name__ for base in thing.__mro__}, line
        elif bracket:
            parameters = [p for p in inspect.signature(thing).parameters.values() if p.name not in ("self", "cls")]
            assert keeps(parsed(inside), inspect.Signature(parameters)), line
            if hasattr(thing, "_asdict"):  # users unpack these
                assert thing._fields == tuple(parsed(inside).parameters), line


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("a, b=1, *, c=2, **rest", True),
        ("a, b=1, *, d=3, c=2, **rest", True),
        ("a=0, b=1, c=2, d=3, **rest", True),
        ("a, d=3, b=1, *, c=2, **rest", False),
        ("a, b=1, *, c=2, d, **rest", False),
        ("a, b=1, *, c=3, **rest", False),
        ("a, b, *, c=2, **rest", False),
        ("a, *, b=1, c=2, **rest", False),
        ("a, /, b=1, *, c=2, **rest", False),
        ("z, b=1, *, c=2, **rest", False),
        ("a, b=1, **rest", False),
        ("a, b=1, *, c=2", False),
    ],
)
def test_a_signature_that_breaks_a_call_is_noticed(new, kept):
    assert keeps(parsed("a, b=1, *, c=2, **rest"), parsed(new)) == kept


def test_public_names_and_signatures_are_the_pinned_ones(reference):
    current, pinned = list(listed(reference)), PINNED.read_text(encoding="utf-8").splitlines()
    assert [line for line in current if line not in pinned] == []
    assert {line.partition("(")[0] for line in pinned} == {line.partition("(")[0] for line in current}


def test_the_reference_is_current_and_complete(reference):
    assert reference["page"]() == reference["PAGE"].read_text(encoding="utf-8")
    assert all(text for _, _, text, _ in reference["entries"]())


def test_the_reference_shows_no_docstring_of_pythons_own(reference):
    foreign = {reference["summary"](kind) for kind in vars(builtins).values() if inspect.isclass(kind)} - {""}
    for _, title, text, rows in reference["entries"]():
        assert foreign.isdisjoint([text, *(meaning for _, meaning in rows)]), title


def test_each_example_is_named_after_something_public(reference):
    names = {line.partition("(")[0].removeprefix("carom.") + ".txt" for line in listed(reference)}
    assert {path.name for path in reference["EXAMPLES"].iterdir()} - names == set()


def printed_by(program):
    if sys.platform == "emscripten":
        pytest.skip("needs a process")
    return subprocess.check_output([sys.executable, "-c", f"import sys, carom\n{program}"], text=True).split()


def test_a_first_shape_loads_nothing_that_it_does_not_need():
    loaded = printed_by("carom.World().add(carom.Circle((0, 0), 5)); print(*sys.modules)")
    assert "carom._world.world" in loaded
    assert not {"numpy", "pygame", "carom.debug", *(f"carom.{home}" for home in carom._HOMES.values())} & set(loaded)


def test_each_class_is_pickled_by_its_public_name_however_it_was_loaded():
    classes = [name for name in carom.__all__ if isinstance(getattr(carom, name), type)]
    assert {getattr(carom, name).__module__ for name in classes} == {"carom"}
    late = {name: home for name, home in carom._HOMES.items() if name in classes}
    program = "".join(f"from carom.{home} import {name}; print({name}.__module__)\n" for name, home in late.items())
    assert printed_by(program) == ["carom"] * len(late)
