"""Time clicks in ten browsers at once while a human run is computed, and a 500 MB upload."""

import asyncio
import os
import random
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.async_api import async_playwright

import bioaxes
from benchmarks.bench_dashboard import CLICK_AND_WAIT
from bioaxes.axes import tasks
from bioaxes.axes.running import Request
from support import CHROMIUM, dashboard

BROWSERS, CLICKS, MEAN_PAUSE = 10, 10, 3


async def browse(page, axes, rng):
    times = []
    for pair in rng.sample(axes, CLICKS):
        await asyncio.sleep(rng.uniform(0, 2 * MEAN_PAUSE))
        times.append(await page.evaluate(CLICK_AND_WAIT, pair))
    return times


async def clicks(browser, url):
    axes = list(bioaxes.load("human").axes.query("terms > 0")["terms"].items())[1:]
    pages = []
    for _ in range(BROWSERS):
        pages.append(page := await browser.new_page(viewport={"width": 1280, "height": 800}))
        await page.goto(f"{url}/axes")
        await page.wait_for_selector(".hm image")
    job = tasks.start_run(Request.of({"species": "human", "dimensions": 1000}))
    times = await asyncio.gather(*(browse(p, axes, random.Random(n)) for n, p in enumerate(pages)))
    median, most = np.percentile(times, [50, 95])
    print(f"clicks, job {job.state().status}: median {median:.0f} ms, 95% in {most:.0f} ms")
    job.cancel()


async def upload(browser, url, scratch):
    with (scratch / "large.tsv").open("wb") as file:
        rows = b"".join(b"%d\t%d\t%s\n" % (n, n * 7 % 999, b"x" * 990) for n in range(1000))
        file.writelines([b"gene_a\tgene_b\tnote\n", *[rows] * 501])
    page = await browser.new_page()
    await page.goto(f"{url}/runs")
    async with page.expect_file_chooser() as chooser:
        await page.click("[data-upload=network]")
    start = time.perf_counter()
    await (await chooser.value).set_files(scratch / "large.tsv")
    await page.wait_for_selector("#outlook >> text=Reading", timeout=120_000)
    print(f"upload of 500 MB: {time.perf_counter() - start:.1f} s")
    await page.wait_for_selector("#outlook-report >> text=501,000 read", timeout=120_000)
    print(f"and its report:   {time.perf_counter() - start:.1f} s")
    await page.close()


async def main(scratch):
    os.environ["BIOAXES_HOME"] = str(scratch / "home")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        with dashboard(scratch / "home") as url:
            await upload(browser, url, scratch)
            await clicks(browser, url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
