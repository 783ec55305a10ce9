"""Addresses, progress, a second visit, and what a visitor sees when loading fails."""

import re
import threading

import pytest
from browsers import NAMES

from web import ROOT, SITE

WASM = "runtime/pyodide.asm.wasm"


def test_the_address_chooses_the_demo_and_the_pure_wheel_plays_it(blank, host):
    tab = blank.visit(host.publish(SITE).address + "?demo=platformer&build=python").wait_until_running()
    assert tab.js("$('[data-build]').dataset.build") == "python"
    tab.keys("+right")
    before = tab.until(lambda now: not now["self_playing"])
    tab.until(lambda now: now["x"] > before["x"] + 20)
    tab.check()


def test_progress_shows_and_a_second_visit_downloads_nothing_large(blank, host):
    gate = threading.Event()
    site = host.publish(SITE, {"runtime/carom.bin": gate})
    site.lifetime = 0
    tab = blank.visit(site.address)
    tab.wait("progress.value > 0 && progress.value < 1")
    assert not tab.js("!!$('[data-build]')")
    tab.photograph("loading")
    gate.set()
    tab.wait_until_running()
    if tab.name != "webkit":  # under WebDriver it has no cache on disk
        site.sent.clear()
        tab.visit("about:blank").visit(site.address).wait_until_running()
        assert {path: len(content) for path, content in site.sent.items()} == {}
    tab.check()


@pytest.mark.parametrize(
    ("path", "fault", "message"),
    [
        ("runtime/carom.bin", 404, "runtime/carom.bin: the server answered 404"),
        ("runtime/python.bin", 0, "Could not download runtime/python.bin"),
        ("runtime/python.bin", b"<html>", "runtime/python.bin"),
        (WASM, "zeros", f"{WASM} is damaged"),
        ("runtime/pyodide.asm.mjs", 404, "runtime/pyodide.asm.mjs: the server answered 404"),
        ("runtime/manifest.json", b"<html>", "runtime/manifest.json is missing or damaged"),
        ("runtime/carom.js", 404, "Could not download runtime/carom.js"),
        ("demos.js", 0, "could not run"),
        ("worker.js", 404, "Could not download worker.js"),
    ],
)
def test_a_failure_is_explained_and_the_message_stays(blank, host, path, fault, message):
    site = host.publish(SITE, {path: bytes((SITE / path).stat().st_size) if fault == "zeros" else fault})
    tab = blank.visit(site.address)
    assert message in tab.alert()
    tab.frames(15)
    assert message in tab.text("#message")
    assert tab.in_view("#retry")
    assert not tab.js("!!$('[data-build]')")
    tab.photograph("failure")


def test_progress_stops_once_loading_has_failed(blank, host):
    gate = threading.Event()
    tab = blank.visit(host.publish(SITE, {WASM: gate, "plain.html": b"<!doctype html>"}).address + "plain.html")
    message = tab.js(
        """(await import(new URL("runtime/carom.js", location)))
            .loadCarom({ files: ["levels/one.tmx"], onProgress: () => (window.late = window.failed) })
            .catch((error) => ((window.failed = true), error.message))"""
    )
    assert message == "Could not download levels/one.tmx: the server answered 404."
    gate.set()
    tab.frames(30)
    assert not tab.js("window.late")


@pytest.mark.parametrize(
    ("starter", "sign"), [("python", "!$('#help').hidden"), ("javascript", "/Score/.test($('p').textContent)")]
)
def test_the_sites_starters_run_on_its_runtime(blank, host, starter, sign):
    tab = blank.visit(f"{host.publish(SITE).address}starters/{starter}/")
    tab.wait(f"{sign} || !!$('#error')")
    assert tab.text("#error") is None


def test_the_manuals_plain_pyodide_page_draws(blank, host):
    (html,) = re.findall(r"```html\n(.*?)```", (ROOT / "docs/browser.md").read_text(), re.DOTALL)
    tab = blank.visit(host.publish(SITE, {"plain.html": html.encode()}).address + "plain.html")
    tab.wait("$('canvas').getContext('2d').getImageData(0, 0, 300, 150).data.some(Boolean)")


def test_a_missing_script_picture_or_stylesheet_is_named(blank, host):
    tab = blank.visit(host.publish(SITE, dict.fromkeys(["pad.js", "icon.svg", "style.css"], 404)).address)
    for name in ("pad.js", "icon.svg", "style.css"):
        tab.until_text("#missing", lambda text, name=name: name in text)
    assert tab.in_view("#missing")


def test_a_stalled_download_is_named_and_may_still_end(blank, host):
    if blank.name != NAMES[0]:
        pytest.skip("it is slow, and the same in every browser")
    gate = threading.Event()
    tab = blank.visit(host.publish(SITE, {"runtime/carom.bin": gate}).address)
    tab.wait("$('#message').textContent.startsWith('Still waiting for runtime/carom.bin')")
    gate.set()
    tab.wait_until_running()
