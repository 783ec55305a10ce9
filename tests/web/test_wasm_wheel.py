"""The WebAssembly wheel under Node, in every Pyodide that the manual names."""

import json
import re
import subprocess
import zipfile

import pytest

from web import CACHE, ROOT, SITE, WEB, WORK

RUNTIMES = ["pyodide", "pyodide-previous"]
BINARY = "carom/_modules.abi3.so"


def wheel(build="compiled"):
    return SITE / "runtime" / json.loads((SITE / "runtime/manifest.json").read_text())["wheels"][build]


def node(script, *arguments):
    command = ["node", WEB / "node" / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=1200)


def passed_in_pyodide(runtime, *arguments):
    done = node("pytest.mjs", runtime, wheel(), WORK / "pytest", "-q", *arguments)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]
    return int(re.search(r"(\d+) passed", done.stdout)[1])


def test_the_library_passes_its_own_tests():
    assert passed_in_pyodide("pyodide") > 100


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_it_gives_the_same_bits_as_native(runtime):
    # The suite's conftest imports Hypothesis, whose binary fits only the current Pyodide.
    assert passed_in_pyodide(runtime, "--noconftest", "tests/world/test_same_bits.py") > 0


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_every_imported_symbol_exists(runtime):
    done = node("symbols.mjs", wheel(), runtime)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert report["checked"] > 100
    assert report["pyodide"] in (ROOT / "docs/browser.md").read_text()


def test_the_symbol_check_notices_a_missing_function(tmp_path):
    with zipfile.ZipFile(wheel()) as source, zipfile.ZipFile(tmp_path / "broken.whl", "w") as broken:
        broken.writestr("all.so", source.read(BINARY).replace(b"realloc", b"reallok"))
    done = node("symbols.mjs", tmp_path / "broken.whl")
    assert (done.returncode, json.loads(done.stdout)["missing"]) == (1, ["all.so: reallok"])


def test_the_modules_that_most_games_import_need_no_later_download():
    deferred = set(json.loads((SITE / "runtime/manifest.json").read_text())["deferred"])
    assert {"decimal", "sqlite3"} <= deferred
    assert deferred.isdisjoint({"os", "io", "random", "json", "heapq", "csv", "enum", "dataclasses", "pathlib"})


def test_the_modules_are_compiled_for_vector_instructions():
    """They keep the same bits, as the pinned hash shows. The linker drops the list of features, so read an object's."""
    assert b"+\x07simd128" in next(CACHE.glob("objects/*/module.o")).read_bytes()


def test_each_module_of_the_pure_wheel_is_there_as_it_is_or_in_the_binary():
    with zipfile.ZipFile(wheel()) as compiled, zipfile.ZipFile(wheel("python")) as pure:
        assert set(compiled.namelist()) - set(pure.namelist()) == {BINARY}
        binary = compiled.read(BINARY)
        for name in pure.namelist():
            if name not in compiled.namelist():
                assert name.removesuffix(".py").replace("/", ".").encode() + b"\0" in binary, name
            elif name.endswith(".py"):
                assert compiled.read(name) == pure.read(name), name
