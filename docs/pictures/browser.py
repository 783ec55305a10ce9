"""Photographs the playground. After `make test-web`, run `PYTHONPATH=. .venv/bin/python docs/pictures/browser.py`."""

from web import ROOT, SITE, probes
from web.browser import chromium, served

with served(SITE) as address, chromium() as browser:
    page = browser.new_page(viewport={"width": 1200, "height": 780})
    page.goto(f"{address}?demo=platformer")
    probes.wait_until_running(page)
    page.locator("#playground .columns").screenshot(path=ROOT / "docs/images/browser.png")
