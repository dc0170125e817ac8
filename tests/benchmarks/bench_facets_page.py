"""Time the Facets page in Chromium: from a click until all its figures or rows are painted."""

import tempfile

import numpy as np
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

with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright, dashboard(home) as url:
    browser = playwright.chromium.launch(executable_path=CHROMIUM)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(url)
    page.wait_for_selector(".scatterlayer .point")
    times = {name: [] for name in VIEWS}
    for facet in range(1, 7):
        for name, (query, marks, count) in VIEWS.items():
            page.wait_for_timeout(300)
            view = f"/facets?{query.format(facet)}", marks, count
            times[name].append(page.evaluate(GO_AND_WAIT, view))
    for name, (first, *later) in times.items():
        print(f"{name:<14} first {first:5.0f} ms, then a median of {np.median(later):5.0f} ms")
