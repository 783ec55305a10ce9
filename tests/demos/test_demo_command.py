"""The `carom` command, as a user runs it."""

import os
import re
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest

import carom
from carom import demos
from carom.cli import main

needs_processes = pytest.mark.skipif(sys.platform == "emscripten", reason="no subprocesses")
QUICK = ["--frames", "3", "--count", "50"]
WITHOUT_EXTRAS = """
import runpy, sys
sys.modules.update(numpy=None, pygame=None, matplotlib=None, PIL=None)
runpy.run_module("carom", run_name="__main__")
"""


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, timeout=60, check=False, **options
    )


def test_the_report_gives_each_stage_and_the_time(capsys):
    assert main(["demo", "--headless", "--frames", "1", "--count", "200", "--index", "quadtree", "--seed", "4"]) == 0
    out = capsys.readouterr().out
    game = demos.create("swarm", count=200, index="quadtree", seed=4)
    game.update()
    stats = game.world.stats
    pairs = [float(number.replace(",", "")) for number in re.findall(r"([\d,]+\.\d)$", out, re.MULTILINE)]
    assert pairs == [202 * 201 / 2, stats.box_pairs, stats.circle_pairs, stats.exact_pairs]
    assert stats.exact_pairs > 0
    assert "quadtree index" in out
    assert re.search(r"finding the pairs +\d+\.\d+ ms", out)


@pytest.mark.skipif(sys.platform == "emscripten", reason="needs a process")
@pytest.mark.parametrize("arguments", [("-m", "carom", "demo", "--headless", "--frames", "1"), ("-c", "import carom")])
@pytest.mark.parametrize("build", ["", "pure"])
def test_an_uncompiled_program_says_so_once_unless_that_was_chosen(arguments, build):
    done = python("-W", "error", *arguments, env=os.environ | {"CAROM_BUILD": build})
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("running as plain Python") == (not carom.compiled and not build)


@pytest.mark.parametrize("name", demos.NAMES)
def test_the_same_seed_saves_the_same_svg(name, tmp_path, capsys):
    paths = tmp_path / "new folder" / "a.svg", tmp_path / "b.SVG"
    size = QUICK if name == "swarm" else ["--frames", "2"]
    for path in paths:
        assert main(["demo", name, "--headless", *size, "--seed", "7", "--save", str(path)]) == 0
        assert str(path) in capsys.readouterr().out
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert ET.parse(paths[0]).getroot().tag.endswith("svg")


def test_with_no_display_it_runs_headless_and_saves_a_png(tmp_path, capsys, monkeypatch):
    pygame = pytest.importorskip("pygame")
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert main(["demo", *QUICK, "--save", str(tmp_path / "frame.png")]) == 0
    assert "there is no display" in capsys.readouterr().err
    image = pygame.image.load(tmp_path / "frame.png")
    assert image.get_size() == (960, 600)
    assert pygame.mask.from_threshold(image, "#ffcf4d", (2, 2, 2)).count() > 50  # the star


@needs_processes
def test_it_needs_no_extra(tmp_path):
    done = python("-c", WITHOUT_EXTRAS, "demo", *QUICK, "--save", str(tmp_path / "frame.svg"))
    assert done.returncode == 0, done.stderr
    assert "after the exact test" in done.stdout
    assert "pip install pygame-ce" in done.stderr
    assert (tmp_path / "frame.svg").exists()


def test_a_png_without_pygame_is_refused_before_the_game(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert main(["demo", *QUICK, "--save", str(tmp_path / "frame.png")]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert "pip install pygame-ce`, or save as .svg" in err


@pytest.mark.parametrize("name", ["frame.svg", "frame.png"])
def test_a_picture_that_cannot_be_written_is_one_line(name, tmp_path, capsys):
    if name.endswith("png"):
        pytest.importorskip("pygame")
    (tmp_path / name).mkdir()
    assert main(["demo", "--headless", *QUICK, "--save", str(tmp_path / name)]) == 1
    assert capsys.readouterr().err.splitlines()[-1].startswith(f"carom demo: {tmp_path / name}: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tetris"], "space-defense"),
        (["--frames", "0"], "1 or more, not '0'"),
        (["--count", "many"], "1 or more, not 'many'"),
        (["--count", "999999999"], "from 1 to 100,000"),
        (["--index", "tree"], "quadtree"),
        (["--save", "frame.gif"], "must end in .svg or .png"),
        (["platformer", "--count", "3"], "platformer has no count"),
    ],
)
def test_bad_arguments_are_explained(arguments, message, capsys):
    with pytest.raises(SystemExit) as stop:
        main(["demo", *arguments])
    assert stop.value.code == 2
    assert message in capsys.readouterr().err.splitlines()[-1]


def test_no_arguments_list_the_commands(capsys):
    assert main([]) == 0
    assert {"demo", "level", "trace", "serve"} <= set(capsys.readouterr().out.split())


@needs_processes
def test_the_version_names_the_build():
    build = "compiled" if carom.compiled else "plain Python"
    assert python("-m", "carom", "--version").stdout == f"carom {carom.__version__} ({build})\n"


@needs_processes
@pytest.mark.skipif(os.name != "posix", reason="pipes break differently")
def test_a_closed_pipe_is_not_an_error_message():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-m", "carom", "demo", "--headless", *QUICK]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, text=True, timeout=60, check=False)
    assert "pipe" not in done.stderr.lower()
    assert done.returncode == 1
