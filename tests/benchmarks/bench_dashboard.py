"""Time the dashboard in Chromium: start-up, and clicks until their heatmap is painted."""

import random
import tempfile
import time

import numpy as np
from playwright.sync_api import sync_playwright

import bioaxes
from support import CHROMIUM, dashboard

# Resolves two frames after both the title and the heatmap have changed.
CLICK_AND_WAIT = """async ([axis, terms]) => {
  const table = await dash_ag_grid.getApiAsync("axis-table");
  table.ensureNodeVisible(table.getRowNode(String(axis)), "middle");
  await new Promise((done) => setTimeout(done, 300));
  const frame = () => new Promise(requestAnimationFrame);
  const plot = document.querySelector(".axis-body .js-plotly-plot");
  let drawn = false;
  plot.once("plotly_afterplot", () => (drawn = true));
  const start = performance.now();
  document.querySelector(`.axis-table [row-id="${axis}"] [col-id=label]`).click();
  const title = () => document.querySelector(".axis-facts .number").textContent;
  while (!(drawn && title() === `Axis ${axis}` && plot.data[0].z?.length === terms)) await frame();
  await frame();
  return performance.now() - start;
}"""


def main():
    axes = bioaxes.load("human").axes
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        start = time.perf_counter()
        with dashboard(home) as url:
            page.goto(url, wait_until="commit")
            page.wait_for_function("document.querySelector('.axis-list a')")
            print(f"overview shown          {time.perf_counter() - start:6.2f} s")
            page.wait_for_function("document.querySelector('.cell-map[aria-busy=false]')")
            print(f"map painted             {time.perf_counter() - start:6.2f} s")

            page.click("#side-bar >> text=Axes")
            page.wait_for_selector(".hm image")
            annotated = axes[axes["terms"] > 2]["terms"]
            sample = random.Random(0).sample(list(annotated.items())[1:], 40)
            times = [page.evaluate(CLICK_AND_WAIT, pair) for pair in sample]
            print(f"click, median of 40     {np.median(times):6.0f} ms (slowest {max(times):.0f})")
            largest = [int(annotated.idxmax()), int(annotated.max())]
            print(
                f"click, {largest[1]} terms        {page.evaluate(CLICK_AND_WAIT, largest):6.0f} ms"
            )


if __name__ == "__main__":
    main()
