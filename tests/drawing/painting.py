"""Every painter behind one call, which returns the pixels as an array of rows."""

import base64
import io
import shutil
import sys
import types
from contextlib import contextmanager

import pytest
import windows
from support.effort import SANITIZED

from carom import AABB, debug
from carom.debug._painters.canvas import canvas as canvas_painter

np = pytest.importorskip("numpy")

WIDTH, HEIGHT = 160, 120


def surface_pixels(surface):
    return sys.modules["pygame"].surfarray.array3d(surface).swapaxes(0, 1).astype(int)


@contextmanager
def with_pygame():
    pygame = pytest.importorskip("pygame")

    def paint(things, **options):
        surface = pygame.Surface((WIDTH, HEIGHT))
        debug.draw(surface, things, **options)
        return surface_pixels(surface)

    yield paint


@contextmanager
def with_matplotlib():
    figures = pytest.importorskip("matplotlib.figure")
    agg = pytest.importorskip("matplotlib.backends.backend_agg")

    def paint(things, **options):
        figure = figures.Figure((WIDTH / 96, HEIGHT / 96), dpi=96, facecolor="black")
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0), facecolor="black", xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        debug.draw(axes, things, **options)
        canvas = agg.FigureCanvasAgg(figure)
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())[..., :3].astype(int)

    yield paint


@contextmanager
def with_window(library):
    with windows.opened(library, WIDTH, HEIGHT) as window:

        def paint(things, **options):
            window.switch_to()
            window.clear()
            debug.draw(window, things, **options)
            return windows.pixels(window)

        yield paint


@contextmanager
def blank_page():
    if SANITIZED:
        pytest.skip("Chromium would inherit the sanitizers' preloaded runtime")
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        page = browser.new_page()
        page.evaluate(
            """([width, height]) => {
              const canvas = Object.assign(document.createElement("canvas"), { width, height });
              globalThis.context = canvas.getContext("2d");
              globalThis.clear = () => { context.reset(); context.fillRect(0, 0, width, height); };
            }""",
            [WIDTH, HEIGHT],
        )
        yield page


def page_pixels(page):
    pygame = pytest.importorskip("pygame")
    data = page.evaluate("context.canvas.toDataURL()").partition(",")[2]
    return surface_pixels(pygame.image.load(io.BytesIO(base64.b64decode(data))))


def svg_painter(page):
    def paint(things, **options):
        if options.get("view") is None and getattr(things, "view", None) is None:
            options["view"] = AABB(0, 0, WIDTH, HEIGHT)
        page.evaluate(
            """async (text) => {
              const image = new Image();
              image.src = "data:image/svg+xml," + encodeURIComponent(text);
              await image.decode();
              clear();
              context.drawImage(image, 0, 0);
            }""",
            debug.to_svg(things, size=(WIDTH, HEIGHT), **options),
        )
        return page_pixels(page)

    return paint


@contextmanager
def with_canvas(page):
    """Run the real painter.js on a real Canvas, with a stand-in for Pyodide that carries its calls to the page."""

    class JsProxy:
        beginPath = None

    def paint_buffer(_, numbers, text):
        script = """([numbers, text]) => {
          let held = 0;
          const getBuffer = () => (held++, { data: Float64Array.from(numbers), release: () => held-- });
          painter.paint(context, { getBuffer }, text);
          return held;
        }"""
        assert page.evaluate(script, [numbers.tolist(), text]) == 0

    def run_js(source):
        page.evaluate("(source) => { globalThis.painter = eval(source); }", source)
        return types.SimpleNamespace(measure=lambda _: page.evaluate("painter.measure(context)"), paint=paint_buffer)

    def paint(things, prepare="", **options):
        page.evaluate(f"clear(); {prepare}")
        debug.draw(JsProxy(), things, **options)
        return page_pixels(page)

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "pyodide.ffi", types.SimpleNamespace(JsProxy=JsProxy))
        patch.setitem(sys.modules, "pyodide.code", types.SimpleNamespace(run_js=run_js))
        try:
            yield paint
        finally:
            canvas_painter._script.cache_clear()
