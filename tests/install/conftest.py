"""Each install is made once. One of them compiles from nothing; the wheel reuses the checkout's build folder."""

import os
import sys

import pytest

from install.installing import ROOT, Environment, build, copy_checkout, run


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp


@pytest.fixture(scope="session")
def newest_python():
    if python := os.environ.get("CAROM_NEWEST_PYTHON"):
        return python
    assert not os.environ.get("CI"), "CAROM_NEWEST_PYTHON is not set"
    return sys.executable


@pytest.fixture(scope="session")
def checkout(folder):
    return copy_checkout(folder("checkout"))


@pytest.fixture(scope="session")
def sdist(checkout, folder):
    return build("sdist", checkout, folder("sdist"))


@pytest.fixture(scope="session")
def wheel(folder):
    return build("wheel", ROOT, folder("wheel"))


@pytest.fixture(scope="session")
def pure_wheel(wheel, folder):
    """Built after the compiled wheel and in the same place, where binaries could leak into it."""
    return build("wheel", ROOT, folder("pure_wheel"), CAROM_BUILD="pure")


@pytest.fixture(scope="session")
def git_pip(checkout, folder):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message", "Test"]):
        run("git", *step, cwd=checkout)
    return Environment(folder("git"), sys.executable, "pip").install(f"git+{checkout.as_uri()}", CAROM_BUILD="pure")


@pytest.fixture(scope="session")
def sdist_uv_clang_newest(sdist, newest_python, folder):
    """The flags ask for fast and fused arithmetic, which the build must overrule."""
    environment = Environment(folder("clang"), newest_python, "uv")
    return environment.install("--no-cache", sdist, CC="clang", CFLAGS="-DNDEBUG -ffast-math -march=native")


@pytest.fixture(scope="session")
def sdist_pip_no_compiler_newest(sdist, newest_python, folder):
    environment = Environment(folder("no_compiler"), newest_python, "pip")
    return environment.install("--no-cache-dir", sdist, PATH=str(folder("empty")))


@pytest.fixture(scope="session")
def nothing_compiles(folder):
    """The variables of a machine on which neither the system's compiler nor Zig works."""
    packages = folder("broken_zig")
    (packages / "ziglang.py").write_text("raise SystemExit('this Zig is broken')")
    return {"CC": "false", "PYTHONPATH": str(packages)}


@pytest.fixture(scope="session")
def wheel_pip(wheel, folder):
    return Environment(folder("compiled"), sys.executable, "pip").install(wheel)


@pytest.fixture(scope="session")
def pure_wheel_uv(pure_wheel, folder):
    return Environment(folder("pure"), sys.executable, "uv").install(pure_wheel)


@pytest.fixture(scope="session")
def digest(pure_wheel_uv):
    return pure_wheel_uv.ask("job.py")["digest"]


@pytest.fixture
def small_checkout(tmp_path):
    """A checkout with few native modules, so that a failure comes quickly."""
    for sidecar in copy_checkout(tmp_path).rglob("*.pxd"):
        if sidecar.parent.name != "_native":
            sidecar.unlink()
    return tmp_path
