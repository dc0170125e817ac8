"""Time every page in Chromium, from the click until all of it is drawn."""

import sys
import tempfile

import numpy as np
from playwright.sync_api import sync_playwright

from browsing import VIEWS, go
from support import CHROMIUM, dashboard


def time_pages(home, views, pause=10):
    """The first visits come after some seconds on the Overview, in which pages are made ready."""
    with dashboard(home) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_viewport_size({"width": 1440, "height": 900})
        page.goto(f"{url}/")
        page.wait_for_selector(".cell-map[aria-busy=false]")
        page.wait_for_timeout(1000 * pause)
        go(page, "/runs?start=files")
        times = np.array([[go(page, view) for view in views] for _ in range(4)])
    for view, first, later in zip(views, times[0], np.median(times[1:], axis=0), strict=True):
        print(f"{view[:50]:<52}first {first:5.0f} ms   later {later:5.0f} ms", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for seconds in 0, 10:
            print(f"After {seconds} s on the Overview")
            time_pages(folder, sys.argv[1:] or VIEWS, seconds)
