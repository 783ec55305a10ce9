"""What `carom build` publishes, leaves out and refuses. `carom serve` must agree with it."""

import json
import os
import random
import shutil
import subprocess
import sys
import zipfile

import pytest
from support.games import contents, needs_node, needs_unix, refusal, serving, unbundled, write

from carom._browser import checks, patterns
from carom._browser.selection import Selection
from carom.cli import main

pytestmark = needs_node
MARK = "not for players"
PRIVATE = [
    *["secrets.json", "id_rsa", "deploy.pem", "config.env", "save.sqlite", "game.py.bak", "hero.psd", "Thumbs.db"],
    *["SECRETS.JSON", "art/credentials.csv", "client_secret_12.json", "my-service-account.json", "token.txt"],
    *["api_keys.py", "secrets.py", "passwords.txt", "secrets/host.json", "private/plan.txt", "id_rsa.txt", "a.p12"],
    *["game.py~", "game.old.py", "game - Copy.py", "game copy 2.py", "game_backup.py", "Backups/hero.png", "a.sql"],
    *[
        "private/me.jpg",
        "secret.py",
        "hero.aseprite",
        "hero.xcf",
        "ship.blend1",
        ".env",
        ".git/config",
        "art/.DS_Store",
        "__MACOSX/hero.png",
    ],
    *["conda/conda-meta/x.json", "conda/lib/os.py", "env/pyvenv.cfg", "env/x.py", "x/site-packages/a.py"],
    *["node_modules/x/x.js", "old/carom-files.json", "old/game.py"],
    *["private/me.jpg", "secret.py", "older/runtime/manifest.json", "older/runtime/carom.js", "older/game.py"],
]
UNUSED = ["notes.md", "deal.pdf", "source.zip", "deploy.sh", "pyproject.toml", "package.json", "aws.ini", "Makefile"]
USED = [
    "secret/room.json",
    *["art/key.png", "art/secrets.png", "art/tree copy.png", "maps/secrets.tmx", "secret_door.py", "keys.py"],
    *[
        "secret/room.json",
        "old_town.json",
        "level.txt",
        "grid.csv",
        "a.tiled-project",
        "a.world",
        "a/b.ldtkl",
        "LICENSE",
        "font.woff2",
    ],
]
SECRET_TEXTS = {
    "a.txt": "-----BEGIN OPENSSH " + "PRIVATE KEY-----\nb3BlbnNzaC1r",
    "b.json": json.dumps({"k": "-----BEGIN " + "PRIVATE KEY-----\nMIIE"}),
    "config.json": '{"itch": {"apiKey": "0123456789abcdef"}}',
    "login.toml": 'password = "hunter2"',
    "upload.py": 'BUTLER_API_KEY = "0123456789abcdef"',
    "notes.txt": "use gh" + "p_" + "a1" * 18,
    "scores.json": "SQLite format 3\0",
}


def build(game):
    """Returns the game's own files in the site, after checking that the zip has just the same."""
    assert main(["build", str(game)]) == 0
    built = contents(game / "dist")
    with zipfile.ZipFile(game / "dist.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == built
    assert not any(MARK.encode() in each for each in [*built.values(), *unbundled(built["runtime/game.bin"]).values()])
    return {path for path in built if not path.startswith(("runtime/", "carom-files"))}


@pytest.fixture
def starter(game):
    return set(contents(game))


def test_only_what_a_game_can_use_is_published_or_served_and_all_is_printed(game, starter, runtime, capsys):
    write(game, *PRIVATE, *UNUSED, text=MARK)
    write(game, *USED)
    with serving(game, runtime) as get:
        served = {path for path in contents(game) if get(path) != 404}
    assert "asked for secrets.json, which is left out (keys or credentials)" in capsys.readouterr().err
    assert build(game) == served == starter | set(USED)
    took, left = capsys.readouterr().out.split("Left out")
    assert all(path.split("/")[-1] in took for path in [*starter, *USED])
    assert all(path.split("/")[0] in left for path in [*PRIVATE, *UNUSED])


def test_a_pattern_takes_more_kinds_but_nothing_private(game, starter):
    write(game, *PRIVATE, text=MARK)
    write(game, *UNUSED)
    write(game, "carom.toml", text='include = ["*"]')
    assert build(game) == starter | {*UNUSED, "carom.toml"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_secret_is_known_by_its_content_too(game, starter, encoding):
    for path, text in SECRET_TEXTS.items():
        (game / path).write_text(text, "ascii" if "SQLite" in text else encoding)
    write(game, "words.json", text='{"door": "Say the password: ", "key": "brass"}')
    assert build(game) == starter | {"words.json"}


def test_settings_name_more_and_less(game, starter):
    write(game, "data/a.dat", "data/b.dat", "made/a.png", "made/b.png", "drafts/a.png", "words.db", "secrets.json")
    write(game, "a.txt", text=SECRET_TEXTS["a.txt"])
    write(game, ".gitignore", text="made/")
    settings = 'include = ["*.dat", "./made/a.png", "words.db", "a.txt"]\r\nexclude = ["drafts/", "b.dat"]'
    (game / "carom.toml").write_text(settings, "utf-8-sig")
    assert build(game) == starter | {"data/a.dat", "made/a.png", "words.db"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("carom.toml", b'exlude = ["a"]', "the key 'exlude'"),
        ("carom.toml", b'exclude = "a"', "must be a list"),
        ("carom.toml", b"exclude = ['a\\b']", "forward slashes"),
        ("carom.toml", b"exclude = [a]", "is not TOML"),
        (".gitignore", "mine.json".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_rules_that_cannot_be_read_publish_nothing(game, runtime, capsys, name, content, message):
    (game / name).write_bytes(content)
    assert message in refusal(capsys, "build", game)
    assert not (game / "dist").exists()
    with serving(game, runtime) as get:
        assert get("game.py") == get("runtime/game.bin") == 500


def test_gitignore_counts_without_git_and_from_above(game, starter, monkeypatch):
    write(game, "mine.json", "é.png", "Plan.txt", "art/wip/a.png", "art/b.png", "far.csv", text=MARK)
    write(game, "art/keep.png")
    (game / ".gitignore").write_text("mine.json\r\n/é.png\r\nplan.txt\r\nwip/\r\n", "utf-8-sig")
    write(game, "art/.gitignore", text="*.png\n!keep.png")
    write(game.parent, ".gitignore", text="my game/\n*\nfar.csv")
    monkeypatch.setattr(patterns, "IGNORES_CASE", True)
    assert build(game) == starter | {"art/keep.png"}
    write(game, ".git/info/exclude", text="keep.png\ngame.py")
    assert Selection(game).reason("far.csv") is None
    assert Selection(game).reason("game.py") == "in .gitignore"


@pytest.mark.skipif(not shutil.which("git"), reason="it compares with git")
@pytest.mark.parametrize("seed", range(40))
def test_gitignore_is_read_as_git_reads_it(tmp_path, seed):
    rng = random.Random(seed)
    folders = ["", "a/", "b/", "a/a/", "a/b/", "b/a/", "a/b/a/"]
    write(tmp_path, *(folder + name for folder in folders for name in ("x.png", "y.png", "x.txt", "a b.txt")))
    parts = ["a", "b", "*", "**", "*.png", "x.*", "[xy].png", "?.txt", r"a\ b.txt", "[^x]*", "#a", "**.txt"]
    for folder in ["", *rng.sample(folders, 2)]:
        lines = [
            rng.choice(["", "", "/", "!", "!/"]) + "/".join(rng.sample(parts, rng.randint(1, 2))) + rng.choice("  /")
            for _ in range(4)
        ]
        write(tmp_path, f"{folder}.gitignore", text="\n".join(lines))
    subprocess.run(["git", "init", "-q", "--template="], cwd=tmp_path, check=True)
    command = ["git", "ls-files", "-z", "--others", "--exclude-per-directory=.gitignore"]
    listed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout.split("\0")
    assert set(Selection(tmp_path).read()[0]) == {path for path in listed if path.endswith((".png", ".txt"))}


def test_a_game_that_is_its_own_environment(game, starter):
    write(game, "pyvenv.cfg", "bin/activate_this.py", "Lib/x.py", text=MARK)
    assert build(game) == starter


@needs_unix
def test_a_link_does_not_publish_a_private_file_under_another_name(game, starter):
    write(game, "secrets.json", text=MARK)
    (game / "data.json").symlink_to("secrets.json")
    (game / "twin.py").symlink_to("game.py")
    (game / "loop.py").symlink_to("loop.py")
    os.mkfifo(game / "pipe.txt")
    assert build(game) == starter | {"twin.py"}


def test_a_deleted_file_is_gone_from_the_next_build(game, starter):
    write(game, "diary.txt")
    write(game, "carom.toml", text='include = ["*.zip"]')
    assert "diary.txt" in build(game)
    shutil.copy(game / "dist.zip", game / "version 1.zip")
    (game / "diary.txt").unlink()
    shutil.rmtree(game / "dist")
    assert build(game) == starter


@pytest.mark.parametrize("change", ["replaced", "added to", "zipped by hand"])
def test_a_zip_that_no_build_wrote_is_kept(game, capsys, change):
    build(game)
    if change == "zipped by hand":
        shutil.make_archive(game / "dist", "zip", game / "dist")
    else:
        with zipfile.ZipFile(game / "dist.zip", "w" if change == "replaced" else "a") as archive:
            archive.writestr(zipfile.ZipInfo("mine/carom-files.json"), "{}")
    before = contents(game)
    assert "dist.zip exists and is not an earlier build" in refusal(capsys, "build", game)
    assert contents(game) == before


def test_a_folder_and_a_file_can_take_each_others_place(game, starter, capsys):
    write(game, "a.json/b/c.json")
    build(game)
    shutil.rmtree(game / "a.json")
    write(game, "a.json", "dist/a.json/mine.txt")
    before = contents(game)
    assert "mine.txt is in the way" in refusal(capsys, "build", game)
    assert contents(game) == before
    (game / "dist/a.json/mine.txt").unlink()
    assert build(game) == starter | {"a.json"}
    (game / "a.json").unlink()
    write(game, "a.json/b.json")
    assert build(game) == starter | {"a.json/b.json"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_utf8_is_reported(game, starter, runtime, capsys):
    write(game, os.fsdecode(b"caf\xe9.py"), os.fsdecode(b"\xff/a.png"), "a\\b.png")
    assert build(game) == starter
    assert r"rename it: a\b.png, caf\udce9.py, \udcff/" in capsys.readouterr().out
    with serving(game, runtime) as get:
        assert list(unbundled(get("runtime/game.bin"))) == ["game.py"]


def test_itchs_limits_are_reported(game, capsys, monkeypatch):
    build(game)
    assert "for itch.io" in capsys.readouterr().out
    long = f"{'a' * 131}/{'b' * 131}.png"
    write(game, long, *(f"art/{k}.png" for k in range(1100)))
    (game / "film.mp4").write_bytes(bytes(1_500_000))
    monkeypatch.setattr(checks, "ITCH_FILE_MB", 1)
    monkeypatch.setattr(checks, "ITCH_TOTAL_MB", 1)
    build(game)
    out, err = capsys.readouterr()
    assert "for itch.io" not in out
    assert f"{len(contents(game / 'dist')):,} files, and itch.io takes 1,000" in err
    assert f"{long} has 267 characters, and itch.io takes 240" in err
    assert "film.mp4 is 1.5 MB" in err
    assert "unpacks to 1.6 MB" in err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("rules/ai.py", "x = 1\ndef f(:\n", "rules/ai.py, line 2: SyntaxError"),
        ("rules/ai.py", "return 1", "rules/ai.py, line 1: SyntaxError"),
        ("rules/ai.py", "x\0", "rules/ai.py, line 1: SyntaxError"),
        ("main.js", "await 1;\nconst a = = 1;", "main.js, line 2: SyntaxError"),
        ("index.html", "<p>\n<script>\nlet = = 1</script>", "index.html, line 3: SyntaxError"),
        ("game.py", '"""Each frame."""\ndef farme(*_): pass', "game.py does not define frame, which main.js calls"),
        ("game.py", None, "main.js needs game.py, which is missing"),
        ("main.js", None, "index.html needs main.js, which is missing"),
        ("errors.js", None, "index.html needs errors.js, which is missing"),
        ("main.js", 'import { a } from "./Errors.js";', "but the file is called errors.js"),
        (".gitignore", "*.py", "main.js needs game.py, which is left out (in .gitignore)"),
        (".gitignore", "*.html", "needs index.html, which is left out (in .gitignore)"),
        ("rules/ai.py", "from api_keys import ITCH", "needs api_keys.py, which is left out (keys or credentials)"),
    ],
)
def test_a_game_that_cannot_start_is_refused(game, capsys, name, text, message):
    write(game, "api_keys.py")
    (game / name).unlink() if text is None else write(game, name, text=text)
    assert message in refusal(capsys, "build", game)
    assert not (game / "dist").exists()


def test_what_only_looks_like_a_fault_is_built(game, starter):
    write(game, "old.js", text="with (Math) { var a = 010; }")
    write(game, "game.py", text="\ufefffrom rules import *\r\npattern = '\\d'")
    page = '<script type="importmap">{"a": 1, "b": 2}</script><!-- <script src="gone.js"></script> -->'
    write(game, "index.html", text=f'{page}<script src="main.js?v=2"></script><script>// import "./gone.js"</script>')
    assert build(game) == starter | {"old.js"}


def test_a_page_in_the_wrong_case_is_named(game, runtime, capsys):
    (game / "index.html").rename(game / "Index.html")
    assert "the file is called Index.html" in refusal(capsys, "build", game)
    with serving(game, runtime) as get:
        assert get("") == 404
    assert "the file is called Index.html" in capsys.readouterr().err


def test_a_file_that_the_host_will_not_find_is_named(game, runtime, capsys):
    write(game, "art/Hero.PNG", "level.dat")
    write(game, "load.py", text='open("art/hero.png"), open("level.dat"), open("art/Hero.PNG"), open("new.txt", "w")')
    warnings = [
        "load.py names art/hero.png, but the file is called art/Hero.PNG, and to a host the case matters.",
        "load.py names level.dat, which is left out (not a kind of file that a game uses).",
    ]
    build(game)
    assert [line for line in capsys.readouterr().err.splitlines() if "load.py" in line] == warnings
    with serving(game, runtime) as get:
        get("runtime/manifest.json")
        get("runtime/game.bin")
        assert capsys.readouterr().err.splitlines() == warnings
        assert get("Art/hero.png") == 404
        assert "asked for Art/hero.png, but the file is called art/Hero.PNG" in capsys.readouterr().err
