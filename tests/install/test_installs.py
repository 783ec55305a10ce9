"""Every way to install gives a whole package that computes the same bits."""

import zipfile

import pytest

from install.installing import ROOT, attempt, build_command

COMPILES = {
    "wheel_pip": True,
    "pure_wheel_uv": False,
    "sdist_pip_no_compiler_newest": False,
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
    assert result.stderr.count("plain Python") == result.stderr.count("install a C compiler") == (not compiled)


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


@pytest.mark.parametrize(("mode", "complaint"), [("compiled", "false"), ("fast", "CAROM_BUILD must be one of")])
def test_a_build_that_cannot_be_what_was_asked_fails(small_checkout, mode, complaint):
    result = attempt(*build_command("wheel", small_checkout, small_checkout / "dist"), CAROM_BUILD=mode, CC="false")
    assert result.returncode != 0
    assert complaint in result.stdout + result.stderr
