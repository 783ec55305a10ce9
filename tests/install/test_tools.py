"""An installed carom under the tools that users point at it."""

import json
import shutil
import sys

import pytest

from install.installing import PROGRAMS, ROOT, Environment, run


@pytest.mark.parametrize(
    "checker",
    [["mypy", "--strict", "--python-executable"], ["pyright", "--pythonpath"]],
    ids=lambda checker: checker[0],
)
def test_a_strict_program_sees_exact_types(checker, wheel_pip, tmp_path):
    run(sys.executable, "-m", *checker, wheel_pip.python, shutil.copy(PROGRAMS / "typed.py", tmp_path), cwd=tmp_path)


def test_help_and_signatures_are_the_same_in_both_builds(wheel_pip, pure_wheel_uv):
    compiled, pure = wheel_pip.ask("manual.py"), pure_wheel_uv.ask("manual.py")
    assert "touching" in pure["carom.Circle.overlaps"]["signature"]
    assert sorted(compiled) == sorted(pure)
    assert {name: (compiled[name], pure[name]) for name in pure if compiled[name] != pure[name]} == {}


def test_it_works_frozen_by_pyinstaller(wheel, digest, tmp_path):
    environment = Environment(tmp_path, sys.executable, "uv").install(wheel, "pyinstaller")
    environment.run("pyinstaller", shutil.copy(PROGRAMS / "job.py", tmp_path))
    shutil.rmtree(tmp_path / "env")
    answer = json.loads(run(tmp_path / "dist/job/job", cwd=tmp_path).stdout)
    assert (answer["compiled"], answer["digest"]) == (True, digest)


def test_the_core_suite_passes_on_the_newest_python_with_clang(sdist_uv_clang_newest, newest_python, tmp_path):
    """The test tools go in another environment, so that the install stays bare."""
    (marker,) = sdist_uv_clang_newest.files("py.typed")
    tools = Environment(tmp_path, newest_python, "uv").install("pytest-xdist", "hypothesis", "numpy", "shapely")
    folders = [ROOT / "tests" / name for name in ("geometry", "world", "motion")]
    variables = {"PYTHONPATH": str(marker.parents[1]), "CAROM_EXPECT": "compiled", "CAROM_SHORT_RUNS": "1"}
    tools.run("pytest", "-q", "-n", "auto", "-p", "no:cacheprovider", *folders, **variables)


def test_rooms_end_the_same_in_one_process_on_a_pool_and_on_ray(wheel, tmp_path):
    environment = Environment(tmp_path, sys.executable, "uv").install(wheel, "ray")
    example = shutil.copy(ROOT / "examples/rooms.py", tmp_path)
    one, pool, ray = (environment.run("python", example, "--on", on, RAY_ADDRESS="") for on in ("one", "pool", "ray"))
    assert len({line.partition(":")[2] for line in one.stdout.splitlines()}) == 8
    assert one.stdout == pool.stdout == ray.stdout
