"""The page's memory, which only Chromium's own protocol can read."""

from web import SITE, probes
from web.browser import chromium


def test_frames_leave_no_memory_or_proxies_behind(host):
    with chromium() as browser:
        page = browser.new_page()
        page.goto(host.publish(SITE).address)
        probes.wait_until_running(page)
        page.select_option("[name=count]", index=0)
        page.check("[name=overlay]")
        probes.run_frames([page], 200)
        before = probes.memory(page)
        probes.run_frames([page], 600)
        after = probes.memory(page)
    assert after["references"] <= before["references"]
    assert after["python"] - before["python"] < 100_000
    assert after["javascript"] - before["javascript"] < 1_000_000
