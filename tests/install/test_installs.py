"""Every way to install gives a whole package that computes the same bits."""

import sys
import zipfile

import pytest

from install.installing import ROOT, attempt, build_command, run

COMPILES = {
    "wheel_pip": True,
    "pure_wheel_uv": False,
    "sdist_pip_no_compiler_newest": True,
    "git_pip": False,
    "sdist_uv_clang_newest": True,
}
SOURCE = ROOT / "src/carom"


@pytest.fixture(params=COMPILES)
def install(request):
    return request.getfixturevalue(request.param), COMPILES[request.param]


def test_the_main_job_gives_the_same_bits(install, digest):
    environment, compiled = install
    answer = environment.ask("job.py")
    assert answer["file"].startswith(str(environment.folder))
    assert (answer["compiled"], answer["digest"]) == (compiled, digest)


def test_it_brings_no_other_package(install):
    assert install[0].packages() == ["carom"]


def test_it_is_all_compiled_or_all_python(install):
    environment, compiled = install
    assert [path.name.split(".")[0] for path in environment.files("*.so")] == ["_modules"] * compiled


@pytest.mark.parametrize("demo", ["swarm", "platformer"])
def test_the_command_runs_and_says_once_if_it_is_slow(install, demo):
    environment, compiled = install
    result = environment.run("carom", "demo", demo, "--headless", "--frames", "3")
    assert result.stdout
    assert result.stderr.count("plain Python") == result.stderr.count("pip install --force-reinstall") == (not compiled)


def test_each_compiler_was_really_used(wheel_pip, sdist_uv_clang_newest):
    assert all(b"clang version" in path.read_bytes() for path in sdist_uv_clang_newest.files("*.so"))
    assert not any(b"clang version" in path.read_bytes() for path in wheel_pip.files("*.so"))


def test_every_file_needed_at_run_time_ships(wheel, pure_wheel, sdist_pip_no_compiler_newest):
    left_out = {".pyc", ".so"}
    needed = [path for path in SOURCE.rglob("*") if path.is_file() and path.suffix not in left_out]
    names = {path.relative_to(SOURCE.parent).as_posix() for path in needed}
    assert "carom/py.typed" in names
    for archive in (wheel, pure_wheel):
        with zipfile.ZipFile(archive) as opened:
            assert names - set(opened.namelist()) == set()
    (marker,) = sdist_pip_no_compiler_newest.files("py.typed")
    assert {name for name in names if not (marker.parents[1] / name).exists()} == set()


def test_wheels_are_tagged_for_what_they_hold(wheel, pure_wheel):
    assert pure_wheel.name.endswith("-py3-none-any.whl")
    assert "-cp3" in wheel.name


@pytest.mark.parametrize(
    "fault",
    ["cdef int number = planted_fault", 'cdef extern from *:\n    """\n    #error planted_fault\n    """'],
    ids=["Cython", "C"],
)
def test_a_real_compile_error_is_a_failure(small_checkout, fault):
    module = small_checkout / "src/carom/_native/runtime.pyx"
    module.write_text(f"{module.read_text()}\n{fault}\n")
    result = attempt(*build_command("wheel", small_checkout, small_checkout / "dist"))
    assert result.returncode != 0
    assert "planted_fault" in result.stdout + result.stderr


def test_where_nothing_compiles_the_build_is_plain_python_and_says_why(small_checkout, nothing_compiles):
    result = run(*build_command("wheel", small_checkout, small_checkout / "dist"), **nothing_compiles)
    assert [path.name.endswith("-py3-none-any.whl") for path in (small_checkout / "dist").iterdir()] == [True]
    assert all(part in result.stdout + result.stderr for part in ("false", "this Zig is broken", "plain Python"))


@pytest.mark.parametrize(
    ("mode", "complaint"), [("compiled", "this Zig is broken"), ("fast", "CAROM_BUILD must be one of")]
)
def test_a_build_that_cannot_be_what_was_asked_fails(small_checkout, nothing_compiles, mode, complaint):
    command = build_command("wheel", small_checkout, small_checkout / "dist")
    result = attempt(*command, CAROM_BUILD=mode, **nothing_compiles)
    assert result.returncode != 0
    assert complaint in result.stdout + result.stderr


@pytest.mark.parametrize(("compiler", "asks"), [("gcc", False), ("false", True)])
def test_the_build_asks_for_zig_only_where_there_is_no_compiler(small_checkout, compiler, asks):
    program = (
        "import sys, setuptools.build_meta as backend; sys.modules['ziglang'] = None;"
        "print(backend.get_requires_for_build_wheel())"
    )
    asked = run(sys.executable, "-c", program, cwd=small_checkout, CC=compiler).stdout.splitlines()[-1]
    assert ("ziglang" in asked) == asks
