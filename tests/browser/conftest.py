import os

import pytest
from playwright.sync_api import expect, sync_playwright

from support import CHROMIUM, dashboard

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH, so the browser tests cannot run")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="package")
def url(browser, tmp_path_factory):
    """A dashboard that the tests share, and leave as they found it."""
    with dashboard(tmp_path_factory.mktemp("home")) as address:
        yield address


@pytest.fixture(scope="package")
def contexts():
    """One for each server, so that its scripts are fetched and compiled only once."""
    return {}


@pytest.fixture
def page(browser, url, contexts):
    """A page that fails its test on a console error or a request to another host."""
    if url not in contexts:
        contexts[url] = browser.new_context(base_url=url, viewport={"width": 1280, "height": 800})
    page, faults = contexts[url].new_page(), []
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    own = "http://127.0.0.1:", "data:", "blob:"
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.evaluate("() => { try { localStorage.clear(); } catch {} }")
    page.close()
    assert faults == []
