"""What is particular to arcade and pyglet windows: cameras, y up, the game's own GL state, and the manual's game."""

import math
import runpy
from importlib import import_module
from pathlib import Path

import pytest

np = pytest.importorskip("numpy")
shapely = pytest.importorskip("shapely")

import windows  # noqa: E402
from hypothesis import given  # noqa: E402
from hypothesis import strategies as st  # noqa: E402
from painting import HEIGHT, WIDTH  # noqa: E402
from shapely import affinity  # noqa: E402
from specimens import KINDS, posed  # noqa: E402
from test_painters import assert_shows, picture_of  # noqa: E402

import carom  # noqa: E402
from carom import AABB  # noqa: E402
from carom.debug import Monitor, Picture, draw  # noqa: E402
from carom.debug._painters.window import tessellation  # noqa: E402

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=["pyglet", "arcade"])
def window(request):
    with windows.opened(request.param, WIDTH, HEIGHT) as opened:
        opened.clear()
        yield opened


@pytest.fixture
def arcade_window():
    with windows.opened("arcade", WIDTH, HEIGHT) as opened:
        opened.clear()
        yield opened


rings = st.lists(st.builds(complex, st.integers(0, 6), st.integers(0, 6)), min_size=3, max_size=7)


@given(st.lists(rings, max_size=3))
def test_triangles_cover_the_nonzero_area_exactly_once(rings):
    def winding(ring, point):
        steps = zip(ring, ring[1:] + ring[:1], strict=True)
        return round(sum(np.angle((b - point) / (a - point)) for a, b in steps) / math.tau)

    corners = tessellation.fill(rings)
    for point in np.random.default_rng(0).uniform(0, 6, (20, 2)) @ [1, 1j]:
        covers = sum(abs(winding(corners[at : at + 3], point)) for at in range(0, len(corners), 3))
        assert covers == bool(sum(winding(ring, point) for ring in rings))


def test_a_translucent_line_is_even_at_its_joins(window):
    draw(window, picture_of(carom.Polyline([(20, 20), (80, 60), (20, 100)]), stroke="#ffffff80", width=14))
    found = windows.pixels(window)
    assert found.max() == found[60, 80, 0] == pytest.approx(128, abs=1)


def test_a_thin_outline_has_its_exact_colour(window):
    draw(window, picture_of(AABB(10, 20, 50, 30), stroke="#2f9bff"))
    found = windows.pixels(window)
    assert found[20, 30].tolist() == found[35, 60].tolist() == [0x2F, 0x9B, 0xFF]


def test_pyglets_camera_is_followed():
    shape, geometry = KINDS["concave"]
    with windows.opened("pyglet", WIDTH, HEIGHT) as window:
        maths, scale = windows.load("pyglet.math"), (2, -0.5)
        window.clear()
        if hasattr(window, "camera"):  # pyglet 3
            window.camera.position, scale = (-80, -60), (1, 1)
        else:
            window.view = maths.Mat4().translate(maths.Vec3(80, 60, 0)).scale(maths.Vec3(*scale, 1))
        draw(window, picture_of(shape, fill="white"))
        assert_shows(windows.pixels(window), posed(affinity.scale(geometry, *scale, origin=(0, 0)), 80, 60, 0))


@pytest.mark.parametrize("viewport", [(0, 0, WIDTH, HEIGHT), (60, 10, 90, 100)])
def test_shapes_land_where_arcade_draws_under_any_camera(arcade_window, viewport):
    arcade = windows.load("arcade")
    camera = arcade.Camera2D(arcade.LBWH(*viewport), position=(5000, -300), zoom=2)
    camera.angle = 30
    corners = [(4990, -310), (5020, -305), (4995, -285)]
    camera.use()
    arcade.draw_polygon_filled(corners, arcade.color.WHITE)
    theirs = windows.pixels(arcade_window)[..., 0] > 127
    arcade_window.clear()
    world = carom.World()
    world.add(carom.Polygon(corners))
    draw(arcade.View(), world)
    outline = windows.pixels(arcade_window).any(axis=2)
    draw(arcade_window, picture_of(world, fill="white"))
    ours = windows.pixels(arcade_window)[..., 0] > 127
    assert theirs.sum() > 1000 and (ours != theirs).sum() < 20
    assert np.ptp(outline.nonzero(), axis=1) == pytest.approx(np.ptp(theirs.nonzero(), axis=1), abs=3)


def test_the_games_own_drawing_is_the_same_afterwards(arcade_window):
    arcade, gl = windows.load("arcade"), windows.opengl()
    arcade.Camera2D(arcade.LBWH(20, 10, 120, 100), position=(0, 0), zoom=1.5).use()
    sprites = arcade.SpriteList()
    sprites.append(arcade.SpriteSolidColor(30, 20, color=(255, 0, 0, 128)))
    text = arcade.Text("Hi", -30, 10)

    def scene():
        arcade_window.clear()
        sprites.draw()
        arcade.draw_circle_filled(10, 5, 12, (0, 255, 0, 100))
        text.draw()
        return windows.pixels(arcade_window)[10:110, 20:140]  # arcade clears only its viewport

    before, picture = scene(), Picture(AABB(0, 0, 10, 10), background="blue")
    picture.text("x", (5, 5), size=2)
    gl.glEnable(gl.GL_CULL_FACE)
    draw(arcade_window, picture, monitor=Monitor())
    assert gl.glIsEnabled(gl.GL_CULL_FACE) and gl.glIsEnabled(gl.GL_SCISSOR_TEST)
    assert windows.pixels(arcade_window)[:, -1, 2].min() == 255  # a view ignores the camera
    gl.glDisable(gl.GL_CULL_FACE)
    assert before.any() and (scene() == before).all()


def test_text_is_upright_and_its_lines_go_down(window):
    picture = Picture(AABB(0, 0, 80, 60))
    picture.text("TTTT\nL", (10, 50), size=10)
    draw(window, picture)
    found = windows.pixels(window)[..., 0] > 100
    first, second = found[76:], found[:76]
    assert 92 < found.nonzero()[0].max() < 100
    assert first.sum(axis=1).argmax() >= first.nonzero()[0].max() - 2  # the bars of the Ts are at their top
    assert second.any() and np.ptp(second.nonzero()[1]) < 12 < np.ptp(first.nonzero()[1])


def test_the_monitor_is_at_the_top_right_under_any_camera(window):
    monitor = Monitor(window=11)
    for time in [1] * 8 + [10, 1, 1]:
        monitor.record(type("Stats", (), {"total_ms": time}))
    window.view = window.view.scale(windows.load("pyglet.math").Vec3(3, 3, 1))
    draw(window, [], monitor=monitor)
    found = windows.pixels(window)[::-1]
    rows, columns = (found[..., 1] > found[..., 2] + 25).nonzero()
    assert (rows.min(), columns[rows.argmin()]) == pytest.approx((76, WIDTH - 16 - 2 * 21.4), abs=2)


def test_each_of_two_windows_gets_its_own_picture():
    with windows.opened("pyglet", WIDTH, HEIGHT) as first, windows.opened("pyglet", WIDTH, HEIGHT) as second:
        draw(first, Picture(background="red"))
        assert import_module("carom.debug._painters.window.opengl").current_context() is second.context
        draw(second, Picture(background="blue"))
        assert [windows.pixels(each)[5, 5].tolist() for each in (first, second)] == [[255, 0, 0], [0, 0, 255]]
    with pytest.raises(ValueError, match="closed"):
        draw(first, [])


def test_the_manuals_platformer_plays(monkeypatch):
    arcade, page, names = windows.load("arcade"), ROOT / "docs" / "arcade.md", {}
    keys = arcade.key

    def play(frames):
        for _ in range(frames):
            names["game"].on_update(1 / 60)

    def run():
        game = names["game"]
        play(60)
        assert game.player.bottom == pytest.approx(64) and game.mover.last.on_floor
        game.on_key_press(keys.RIGHT, 0)
        play(120)
        crate = min((wall for wall in game.walls if wall.bottom > 60), key=lambda wall: wall.left)
        assert (game.player.right, game.score) == (pytest.approx(crate.left), 1)
        game.on_key_press(keys.UP, 0)
        play(60)
        game.on_key_release(keys.RIGHT, 0)
        assert game.player.left > crate.right and game.score + len(game.coins) == 3
        game.on_draw()
        plain = windows.pixels(game)
        game.on_key_press(keys.TAB, 0)
        game.on_draw()
        assert (windows.pixels(game) != plain).any(axis=2).sum() > 500
        played.append(True)

    played, docs = [], runpy.run_path(str(ROOT / "tests" / "test_docs.py"))
    monkeypatch.setattr(arcade, "run", run)
    try:
        for _, code, line in docs["examples"](page):
            exec(compile("\n" * line + code, str(page), "exec"), names)
    finally:
        arcade.close_window()
    assert played
