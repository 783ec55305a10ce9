"""`carom new`, `serve` and `build`, from a wheel installed outside the checkout, ending in a browser."""

import random
import shutil
import sys
import threading
import zipfile
import zlib

import pytest
from browsers import NAMES, SIDEWAYS, UPRIGHT
from install.installing import Environment

from web import CACHE, ROOT, WHEELS
from web.browser import served

# The starter keeps its Pyodide to itself, so the tests read the first text of a frame as it is drawn.
DRAWN = """new Promise((resolve) => {
    const context = $("canvas").getContext("2d");
    context.fillText = (text) => (delete context.fillText, resolve(text));
})"""
PIXEL = """[...$("canvas").getContext("2d").getImageData(given[0], given[1], 1, 1).data]"""
REFUSE_SOUND = """void (HTMLMediaElement.prototype.play = function () {
    window.played = this.src;
    return Promise.reject(new DOMException("The player has pressed nothing yet.", "NotAllowedError"));
})"""
GAME_THAT_REPORTS = """
from carom.debug import Picture, draw

def frame(context, seconds, keys, pointer):
    picture = Picture()
    picture.text(%s, (8, 8))
    draw(context, picture)
"""
GAME_WITH_FILES = """
import statistics
from carom import tiled
from carom.debug import Picture, draw
from rules.greeting import WORD

level = tiled.load("levels/level 1.tmx")

def frame(context, seconds, keys, pointer):
    picture = Picture()
    picture.text(f"{WORD} {[item.shape.radius for item in level]} {statistics.mode([3, 3])}", (8, 8))
    draw(context, picture)
"""
FILES = {
    "game.py": GAME_WITH_FILES,
    "rules/__init__.py": "",
    "rules/greeting.py": "WORD = 'first'",
    "levels/level 1.tmx": """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../tiles/set.tsx"/>
        <objectgroup name="things"><object id="1" template="../tiles/ball.tx" x="0" y="0"/></objectgroup></map>""",
    "tiles/set.tsx": '<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>',
    "tiles/ball.tx": '<template><object width="14" height="14"><ellipse/></object></template>',
}


class User:
    """Someone with carom installed. `make web` has already filled the cache, from the same wheel."""

    def __init__(self, folder):
        self.environment = Environment(folder, sys.executable, "pip").install("--no-deps", *WHEELS.glob("*.whl"))

    def carom(self, *arguments):
        done = self.environment.run("carom", *arguments, CAROM_CACHE=str(CACHE))
        assert "Preparing" not in done.stderr

    def build(self, game, files):
        for path, content in files.items():
            (game / path).parent.mkdir(exist_ok=True)
            (game / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        self.carom("build", game)
        return game / "dist"

    def new(self, game, *options):
        self.carom("new", game, *options)
        return game

    def serving(self, game):
        return served(game, [self.environment.python.with_name("carom")])


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    return User(tmp_path_factory.mktemp("user"))


@pytest.fixture(scope="module")
def built(user, tmp_path_factory):
    """Each starter, as unpacked from the zip for itch.io."""
    folders = {}
    for template in ("python", "javascript"):
        game = user.new(tmp_path_factory.mktemp(template) / "my game", "--template", template)
        user.carom("build", game)
        with zipfile.ZipFile(game / "dist.zip") as archive:
            archive.extractall(folders.setdefault(template, game.with_name("unpacked")))
    return folders


def started(tab):
    tab.wait("!$('#help').hidden || !!$('#error')")
    assert tab.text("#error") is None
    return tab


def until_drawn(tab, text):
    tab.until(lambda drawn: drawn == text, lambda: tab.js(DRAWN))


def check_fit(tab, name):
    sizes = [tab.size] if tab.name == "webkit" else [UPRIGHT, SIDEWAYS, tab.size]
    for size in sizes:
        tab.resize(*size)
        tab.frames(3)
        tab.photograph(name)
        assert tab.in_view("canvas")
        assert tab.in_view("#help")


def test_the_manual_gives_these_commands():
    manual = (ROOT / "docs/browser.md").read_text()
    assert all(f"carom {command} my-game" in manual for command in ("new", "serve", "build"))


def test_the_python_starter_is_served_and_plays_by_mouse_and_keys(blank, user, tmp_path):
    with user.serving(user.new(tmp_path / "my-game")) as address:
        tab = started(blank.visit(address))
        until_drawn(tab, "9 coins left")
        check_fit(tab, "python-starter")
        tab.js(REFUSE_SOUND)
        box = tab.box("canvas")
        scale = box["height"] / 400
        tab.mouse((round(box["width"] / 2 - 160 * scale), round(220 * scale)), "down")  # on the nearest coin
        until_drawn(tab, "8 coins left")
        tab.frames(60)
        assert tab.js("window.played").endswith("coin.wav")
        forehead = tab.js(PIXEL, tab.place("canvas")[0] - 160 * scale, 212 * scale)
        assert forehead == pytest.approx([0x5C, 0xC8, 0xFF, 255], abs=12)
        tab.photograph("python-starter-playing")
        tab.mouse("up")
        tab.keys("+up")
        until_drawn(tab, "7 coins left")
        assert tab.text("#error") is None
        tab.check()


def test_the_javascript_starter_is_built_and_scores(blank, host, built):
    tab = blank.visit(host.publish(built["javascript"]).address)
    assert tab.wait("/Score/.test($('p').textContent) && $('p').textContent").startswith("Score 0 · ")
    tab.mouse(tab.place("canvas"))
    tab.until_text("p", lambda text: int(text.split()[1]) > 20)
    check_fit(tab, "javascript-starter")
    tab.check()


def test_a_games_files_are_packed_and_a_new_upload_replaces_the_cached_one(blank, host, user, tmp_path):
    game = user.new(tmp_path / "game")
    site = host.publish(user.build(game, FILES))
    tab = started(blank.visit(site.address))
    until_drawn(tab, "first [7.0] 3")

    (game / "rules/greeting.py").write_text("WORD = 'later'")
    (game / "main.js").write_text("window.script = 'new';\n" + (game / "main.js").read_text())
    (game / "index.html").write_text((game / "index.html").read_text().replace("My game", "New title"))
    user.carom("build", game)
    site.sent.clear()
    tab.visit("about:blank").visit(site.address)
    tab.wait("document.title === 'New title' && window.script === 'new'")
    until_drawn(started(tab), "later [7.0] 3")
    if tab.name != "webkit":  # under WebDriver it has no cache on disk
        assert sum(map(len, site.sent.values())) < 50_000, list(site.sent)


def edited(built, template, name, old, new):
    return {name: (built[template] / name).read_bytes().replace(old, new)}


def test_a_traceback_covers_the_game_in_a_fixed_font_and_scrolls(blank, user, tmp_path):
    game = user.new(tmp_path / "game")
    calls = "".join(f"def f{k}(): f{k + 1}()\n" for k in range(40))
    (game / "game.py").write_text(f"import carom\ndef f40(): carom.Circle((0, 0), -1)\n{calls}def frame(*_): f0()")
    with user.serving(game) as address:
        tab = blank.visit(address)
        assert 'game.py", line 2' in tab.alert()
        assert tab.alert().splitlines()[-1].startswith("carom.ShapeError: radius")
        style = tab.js(
            "(({ fontFamily, backgroundColor }) => [fontFamily, backgroundColor])(getComputedStyle($('#error')))"
        )
        assert "monospace" in style[0]
        assert style[1].startswith("rgb(")
        assert tab.in_view("#error")
        assert tab.js("$('#error').scrollTop") > 0
        tab.photograph("traceback")

        (game / "game.py").write_text("\n\ndef farme(context, seconds, keys, pointer): pass")
        tab.driver.refresh()
        assert "game.py, line 3: def farme" in tab.alert()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"const canvas =", b"const canvas = =", "line 6\nSyntaxError"),
        (b"canvas.getC", b"canvs.getC", "line 7\nReferenceError"),
    ],
    ids=["syntax", "name"],
)
def test_a_typo_in_javascript_is_shown_with_its_file_and_line(blank, host, built, old, new, message):
    site = host.publish(built["javascript"], edited(built, "javascript", "game.js", old, new))
    assert blank.visit(site.address).alert().startswith(f"game.js, {message}")


@pytest.mark.parametrize("template", ["python", "javascript"])
def test_a_missing_file_is_named_with_its_folder(blank, host, built, template, tmp_path):
    site = host.publish(built[template], {"runtime/game.bin": 404})
    assert blank.visit(site.address).alert() == "Could not download runtime/game.bin: the server answered 404."
    shutil.copytree(built[template], tmp_path / "bare", ignore=shutil.ignore_patterns("runtime"))
    assert (
        blank.visit(host.publish(tmp_path / "bare").address).alert().startswith("Could not download runtime/carom.js")
    )


def in_one_browser(tab):
    if tab.name != NAMES[0]:
        pytest.skip("it is slow, and the same in every browser")


def test_a_mouse_that_is_let_go_outside_the_canvas_is_let_go(blank, host, user, tmp_path):
    game = {"game.py": GAME_THAT_REPORTS % "f'{len(pointer)} {sorted(keys)}'"}
    tab = started(blank.visit(host.publish(user.build(user.new(tmp_path / "game"), game)).address))
    tab.mouse(tab.place("canvas"), "down", tab.place("#help"))
    until_drawn(tab, "2 []")
    tab.mouse("up")
    tab.keys("+up")
    until_drawn(tab, "0 ['ArrowUp']")
    tab.mouse(tab.place("canvas"), "down")
    until_drawn(tab, "2 ['ArrowUp']")
    tab.js("dispatchEvent(new Event('blur'))")
    until_drawn(tab, "0 []")


def test_a_large_picture_is_stored_once_and_python_downloads_it_only_to_open_it(blank, host, user, tmp_path):
    sky = random.Random(1).randbytes(2_000_000)
    report = "str(zlib.crc32(open('art/é #1.png', 'rb').read()) if keys else os.path.getsize('art/é #1.png'))"
    game = {"game.py": "import os, zlib" + GAME_THAT_REPORTS % report, "art/é #1.png": sky}
    site = host.publish(user.build(user.new(tmp_path / "game"), game))
    assert (site.folder / "runtime/game.bin").stat().st_size < 1000
    tab = started(blank.visit(site.address))
    until_drawn(tab, "2000000")
    assert "art/é #1.png" not in site.sent
    tab.keys("+up")
    until_drawn(tab, str(zlib.crc32(sky)))


def test_a_game_that_imports_numpy_runs(blank, host, user, tmp_path):
    in_one_browser(blank)
    start = "import numpy, carom\nworld = carom.World()\nworld.add_many(carom.Circle((0, 0), 1), numpy.eye(2))"
    start += "\ntype OnlyInNewerPythons = int"
    game = {"game.py": start + GAME_THAT_REPORTS % "f'{world.pair_ids().tolist()} {numpy.linalg.norm([3, 4])}'"}
    tab = started(blank.visit(host.publish(user.build(user.new(tmp_path / "game"), game)).address))
    until_drawn(tab, "[[0, 1]] 5.0")


def without_python(built, script, markup=""):
    """Returns the faults that give the starter another script."""
    page = edited(built, "python", "index.html", b"<canvas>", markup.encode() + b"<canvas>")
    return page | {"main.js": script.encode()}


def test_each_missing_picture_sound_script_and_stylesheet_is_named_and_the_game_stays_in_view(blank, host, built):
    markup = '<link rel="stylesheet" href="a.css"><img src="art/b c.png"><script src="d.js"></script>'
    markup += '<audio preload="auto"><source src="e.wav"></audio>'
    script = """const sound = new Audio("f.wav"); sound.play(); new Image().src = "bad.png";
        await new Promise((onload) => Object.assign(new Image(), { onload, src: "g.png" }));"""
    tab = blank.visit(host.publish(built["python"], without_python(built, script, markup) | {"bad.png": b"x"}).address)
    for name in ["a.css", "art/b c.png", "d.js", "e.wav", "f.wav", "g.png"]:
        tab.wait("$('#notes')?.textContent.includes(given[0])", f"download {name}: the server answered 404.")
    tab.wait("$('#notes').textContent.includes('bad.png is damaged')")
    assert tab.text("#error") is None
    assert tab.box("#notes")["top"] > tab.size[1] / 2
    tab.photograph("missing-files")
    tab.click("#notes + button")
    assert tab.text("#notes") is None
    tab.visit(host.publish(built["python"], {"errors.js": 404}).address)
    assert tab.text("[role=status]") == "Could not load errors.js."


def test_a_refused_sound_covers_nothing_and_an_error_can_be_closed(blank, host, built):
    script = f"""{REFUSE_SOUND}; new Audio().play(); onkeydown = () => missing();"""
    tab = blank.visit(host.publish(built["python"], without_python(built, script)).address)
    tab.wait("window.played === ''")
    tab.frames(5)
    assert tab.text("[role=alert]") is None
    tab.press("x")
    assert "ReferenceError" in tab.alert()
    tab.click("#error + button")
    assert tab.text("[role=alert]") is None


@pytest.mark.parametrize(
    ("path", "named"), [("runtime/carom.bin", "runtime/carom.bin"), ("runtime/carom.js", "main.js")]
)
def test_a_stalled_download_is_named_and_may_still_end(blank, host, built, path, named):
    in_one_browser(blank)
    gate = threading.Event()
    site = host.publish(built["python"], {path: gate, "plain.html": b"<!doctype html>"})
    tab = blank.visit(site.address + "plain.html")
    tab.js("void (location = given[0])", site.address)  # the driver would wait for the page to load
    tab.wait("$('[role=status]')?.textContent.startsWith(given[0])", f"Still waiting for {named}")
    gate.set()
    started(tab)


def two_builds(user, game):
    """Returns an old and a new build, in which each kind of file tells which it is."""
    script, page = (user.new(game) / "main.js").read_text(), (game / "index.html").read_text()
    for word in ("old", "new"):
        files = {"main.js": f"window.script = '{word}';\n{script}", "index.html": page.replace("My game", word)}
        built = user.build(game, files | {"game.py": GAME_THAT_REPORTS % repr(word)})
        yield shutil.copytree(built, game.with_name(word))


def until_running(tab, word):
    tab.wait("document.title === given[0] && window.script === given[0]", word)
    until_drawn(started(tab), word)


@pytest.fixture(scope="module")
def versions(user, tmp_path_factory):
    return list(two_builds(user, tmp_path_factory.mktemp("versions") / "game"))


def test_news_of_an_upload_does_not_reload_a_game_in_play(blank, host, versions):
    if blank.name == "webkit":
        pytest.skip("under WebDriver it has no cache on disk")
    site = host.publish(versions[0])
    until_running(tab := blank.visit(site.address), "old")
    site.folder, site.faults["carom-files.json"] = versions[1], (gate := threading.Event())
    started(tab.visit("about:blank").visit(site.address))
    before = tab.js("(window.playing = true, localStorage.getItem(new URL('carom-files.json', location)))")
    gate.set()
    tab.wait("localStorage.getItem(new URL('carom-files.json', location)) !== given[0]", before)
    tab.frames(10)
    assert tab.js("window.playing")
    until_running(tab.visit("about:blank").visit(site.address), "new")


@pytest.mark.parametrize("returning", [False, True], ids=["first", "returning"])
def test_a_visit_during_an_upload_leaves_nothing_old_in_the_cache(blank, host, versions, returning):
    in_one_browser(blank)
    site = host.publish(versions[0])
    if returning:
        until_running(blank.visit(site.address), "old")
    late = ["index.html", "main.js", "runtime/game.bin"]
    site.folder, site.faults = versions[1], {path: (versions[0] / path).read_bytes() for path in late}
    tab = blank.visit("about:blank").visit(site.address)
    tab.wait("/new version is being uploaded/.test($('#error')?.textContent)")
    site.faults = {}
    until_running(tab.visit("about:blank").visit(site.address), "new")
