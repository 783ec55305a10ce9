"""Zig's Clang, which pip can install: the compiler for a machine that has none, and for another machine's wheel."""

import os
import platform
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import flags

REQUIREMENT = "ziglang>=0.17,<0.18"
OLDEST_MACOS = 13  # that Zig runs on
# By Python's name for the platform. A named target also keeps Zig from using all that this one processor can do.
TARGETS = {
    "linux-x86_64": "x86_64-linux-gnu.2.17",
    "linux-aarch64": "aarch64-linux-gnu.2.17",
    "musl-x86_64": "x86_64-linux-musl",
    "musl-aarch64": "aarch64-linux-musl",
    "macosx-x86_64": f"x86_64-macos.{OLDEST_MACOS}.0",
    "macosx-arm64": f"aarch64-macos.{OLDEST_MACOS}.0",
    "win-amd64": "x86_64-windows-gnu",
    "win-arm64": "aarch64-windows-gnu",
}


class ZigError(Exception):
    """Zig cannot build for a Python, or has failed to."""


@dataclass(frozen=True)
class Zig:
    """Builds extensions for one Python."""

    target: str
    headers: Path
    prefix: Path
    cache: Path

    def flags(self, lto: bool) -> list[str]:
        lto = lto and "macos" not in self.target  # Zig's linker for macOS has none
        return [f"--target={self.target}", *flags.NATIVE, *flags.ZIG, *(flags.ZIG_LTO if lto else [])]

    def compile(self, source: str, output: str, include: list[str], options: list[str]) -> None:
        options = [*options, *(f"-I{folder}" for folder in (*include, self.headers))]
        if "windows" in self.target:
            options += ["-DMS_WIN64"]  # Python 3.11's headers define it only for MSVC
        elif "linux" in self.target:
            options += ["-idirafter", str(self.headers.parent)]  # Debian's pyconfig.h includes another from there
        self.run([*options, "-c", source], output)

    def link(self, objects: list[str], output: str, options: list[str]) -> None:
        if "windows" in self.target:
            options = [*options, str(self.prefix / "libs" / f"python3{sys.version_info.minor}.lib")]
        elif "macos" in self.target:
            options = [*options, "-undefined", "dynamic_lookup"]  # Python's functions are found at import
        self.run(["-shared", "-s", *objects, *options], output)

    def run(self, arguments: Sequence[str], output: str) -> None:
        Path(output).parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", *arguments, "-o", output]
        caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(self.cache.resolve()))
        done = subprocess.run(command, env=os.environ | caches, capture_output=True, check=False)
        if done.returncode:
            raise ZigError(f"Zig could not make {output}\n{done.stderr.decode(errors='replace')}")


def for_this_python(cache: Path) -> Zig:
    name = sysconfig.get_platform()
    if sys.maxsize < 2**32:
        raise ZigError("carom builds with Zig only for a 64-bit Python")
    if sys.platform == "darwin":
        if int(platform.mac_ver()[0].partition(".")[0]) < OLDEST_MACOS:
            raise ZigError(f"Zig needs macOS {OLDEST_MACOS} or later")
        name = f"macosx-{platform.machine()}"  # a universal Python's own name does not say
    elif "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        name = name.replace("linux", "musl")
    return checked(name, Path(sysconfig.get_path("include")), Path(sys.base_prefix), cache)


def for_python_in(prefix: Path, name: str, cache: Path) -> Zig:
    """Build for another platform's Python, which has the same version as this one."""
    headers = "include" if name.startswith("win") else f"include/python3.{sys.version_info.minor}"
    return checked(name, prefix / headers, prefix, cache)


def checked(name: str, headers: Path, prefix: Path, cache: Path) -> Zig:
    if name not in TARGETS:
        raise ZigError(f"carom builds with Zig for {', '.join(TARGETS)}, and not for {name}")
    if not (headers / "Python.h").is_file():
        raise ZigError(f"Python's headers are not in {headers}")
    return Zig(TARGETS[name], headers, prefix, cache)
