"""Time the Facets page in Chromium: from a click until all its figures or rows are painted."""

import tempfile

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from support import CHROMIUM, dashboard

GO_AND_WAIT = """async ([href, marks, count]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  bioaxes.go(href);
  while (document.querySelectorAll(marks).length < count) await frame();
  await frame();
  return performance.now() - start;
}"""
DRAWN = ".scatterlayer:has(.point)"
VIEWS = {
    "side by side": ("", f".of-facet {DRAWN}", 6),
    "one facet": ("tab=facet&facet={}", f".facet-split {DRAWN}", 2),
    "gene": ("tab=gene", f".of-gene {DRAWN}", 6),
    "modules": ("tab=modules", f"#module-table .ag-row-first, .facet-split {DRAWN}", 2),
    "comparison": ("tab=comparison", ".gold .barlayer .point", 9),
    "convergence": ("tab=convergence", f".convergence-figures {DRAWN}", 2),
}


def cpu_seconds():
    """The server's, and the browser's."""
    used = np.zeros(2)
    for process in psutil.Process().children(recursive=True):
        used[int("bioaxes_dashboard" not in process.cmdline())] += sum(process.cpu_times()[:2])
    return used


with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright, dashboard(home) as url:
    browser = playwright.chromium.launch(executable_path=CHROMIUM)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(url)
    page.wait_for_selector(".scatterlayer .point")
    times = {name: [] for name in VIEWS}
    for facet in range(1, 5):
        for name, (query, marks, count) in VIEWS.items():
            page.wait_for_timeout(300)
            view = f"/facets?{query.format(facet)}", marks, count
            before, wall = cpu_seconds(), page.evaluate(GO_AND_WAIT, view)
            times[name].append([wall, *1000 * (cpu_seconds() - before)])
    for name, (first, *later) in times.items():
        wall, server, chromium = np.median(later, axis=0)
        print(
            f"{name:<14} first {first[0]:5.0f} ms, then a median of {wall:5.0f} ms "
            f"(CPU: server {server:.0f} ms, browser {chromium:.0f} ms)"
        )
