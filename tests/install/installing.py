"""Fresh environments outside the checkout, and the commands a user would run in them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).parent / "programs"
CLEARED = ("PYTHONPATH", "CAROM_BUILD", "CAROM_EXPECT", "CC", "CFLAGS", "LDFLAGS", "VIRTUAL_ENV")


def attempt(*command, cwd=None, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in CLEARED} | variables
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900, check=False)


def run(*command, **options):
    result = attempt(*command, **options)
    assert result.returncode == 0, f"{command} failed:\n{result.stdout[-6000:]}\n{result.stderr[-6000:]}"
    return result


def build_command(kind, source, folder):
    return [sys.executable, "-m", "build", "--no-isolation", f"--{kind}", "--outdir", folder, source]


def build(kind, source, folder, **variables):
    """Return the one file built."""
    run(*build_command(kind, source, folder), **variables)
    (made,) = folder.iterdir()
    return made


def copy_checkout(folder):
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


class Environment:
    def __init__(self, folder, python, installer):
        self.folder, self.python = folder, folder / "env/bin/python"
        run(python, "-m", "venv", "--without-pip", folder / "env")
        self._install = {
            "pip": [sys.executable, "-m", "pip", "--python", self.python, "install"],
            "uv": [sys.executable, "-m", "uv", "pip", "install", "--python", self.python],
        }[installer]

    def install(self, *arguments, **variables):
        run(*self._install, *arguments, cwd=self.folder, **variables)
        return self

    def run(self, program, *arguments, **variables):
        return run(self.python.with_name(program), *arguments, cwd=self.folder, **variables)

    def ask(self, program, **variables):
        """Return the JSON that one of the programs prints."""
        return json.loads(self.run("python", shutil.copy(PROGRAMS / program, self.folder), **variables).stdout)

    def packages(self):
        return [path.name.split("-")[0] for path in self.folder.glob("env/lib/*/site-packages/*.dist-info")]

    def files(self, pattern):
        return sorted(self.folder.glob(f"env/lib/*/site-packages/carom/**/{pattern}"))
