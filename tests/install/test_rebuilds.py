"""A build in a used folder gives what a fresh one would, and redoes only what a change reaches."""

import sys

from install.installing import run

FILES = {
    "a/__init__.py": "",
    "a/rows.py": """# header only
from typing import NamedTuple

from .._native import int16_t, memory

STEP = 1


class Size(NamedTuple):
    width: float
    height: float


class Row:
    count = int16_t()


row = memory.item(Row)


def area(width: float, height: float) -> float:
    size = Size(width, height)
    return size.width * size.height
""",
    "a/part.pxd": """cimport cython
cdef double SCALE
@cython.locals(block=Block)
cdef inline double scaled(double x) noexcept
""",
    "a/part.py": """from .._native.runtime import Block
from . import rows
SCALE = 10.0
def scaled(x):
    block = Block()
    row = rows.row(block, 3)
    row.count += rows.STEP
    return rows.area(x, SCALE) + row.count
""",
    "b/__init__.py": "",
    "b/part.pxd": "",  # the same file name as the module that it calls
    "b/part.py": "from ..a import part\ndef answer(): return part.scaled(4.0), part.SCALE\n",
}
PROGRAM = """from carom.b import part
print(*part.answer(), part.__spec__.origin.endswith(".py"))"""


def test_a_change_reaches_the_modules_that_use_it_and_no_others(small_checkout):
    package = small_checkout / "src/carom"
    for name, text in FILES.items():
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(text)

    def build():
        """Return the modules that were compiled, and what the program prints."""
        before = {file: file.stat().st_mtime_ns for file in small_checkout.rglob("*.o")}
        run(sys.executable, "setup.py", "build", "--build-lib", "lib", cwd=small_checkout, CAROM_BUILD="quick")
        made = [file for file in small_checkout.rglob("*.o") if before.get(file) != file.stat().st_mtime_ns]
        printed = run(sys.executable, "-c", PROGRAM, cwd=small_checkout / "lib").stdout.strip()
        return sorted(file.name.partition("-")[0] for file in made), printed

    assert run(sys.executable, "-c", PROGRAM, cwd=package.parent).stdout.strip() == "41.0 10.0 True"
    assert build()[1] == "41.0 10.0 False"
    assert build() == ([], "41.0 10.0 False")
    (package / "a/rows.py").write_text(FILES["a/rows.py"].replace("STEP = 1", "STEP = 2"))
    assert build() == (["carom.a.part"], "42.0 10.0 False")
    (package / "a/part.pxd").write_text(FILES["a/part.pxd"].replace("double SCALE", "float SCALE"))
    assert build() == (["carom.a.part", "carom.b.part"], "42.0 10.0 False")
    (package / "b/part.py").write_text(FILES["b/part.py"].replace("4.0", "5.0"))
    assert build() == (["carom.b.part"], "52.0 10.0 False")
    for name in ("a/part.pxd", "b/part.pxd"):
        (package / name).unlink()
    (package / "a/part.py").write_text("SCALE = 0\ndef scaled(x): return x\n")
    assert build() == (["carom._modules"], "5.0 0 True")
