"""`carom new`, `serve` and `build`, from a wheel installed outside the checkout, ending in a browser."""

import shutil
import sys
import zipfile

import pytest
from browsers import SIDEWAYS, UPRIGHT
from install.installing import Environment

from web import CACHE, ROOT, WHEELS
from web.browser import served

# The starter keeps its Pyodide to itself, so the tests read the first text of a frame as it is drawn.
DRAWN = """new Promise((resolve) => {
    const context = $("canvas").getContext("2d");
    context.fillText = (text) => (delete context.fillText, resolve(text));
})"""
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
        box = tab.box("canvas")
        scale = box["height"] / 400
        tab.mouse((round(box["width"] / 2 - 160 * scale), round(220 * scale)), "down")  # on the nearest coin
        until_drawn(tab, "8 coins left")
        tab.frames(60)
        tab.mouse("up")
        tab.keys("+up")
        until_drawn(tab, "7 coins left")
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
    for path, text in FILES.items():
        (game / path).parent.mkdir(exist_ok=True)
        (game / path).write_text(text)
    user.carom("build", game)
    site = host.publish(game / "dist")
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
        assert sum(map(len, site.sent.values())) < 50_000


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
