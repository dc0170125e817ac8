"""One server and one tab serve all tests, since starting either costs more than most tests do."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from bioaxes.store import jobs
from mirror import mirror, published_files
from support import CHROMIUM, dashboard

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH, so the browser tests cannot run")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="package")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("browser") / "home"


@pytest.fixture(autouse=True)
def home(shared_home, monkeypatch):
    monkeypatch.setenv("BIOAXES_HOME", str(shared_home))
    yield shared_home
    for job in jobs.listed():
        job.cancel()
    shutil.rmtree(shared_home, ignore_errors=True)


@pytest.fixture(scope="package")
def context(browser, shared_home, toy):
    with (
        mirror(published_files(toy)) as sources,
        dashboard(shared_home, BIOAXES_MIRROR=sources.url) as url,
        browser.new_context(base_url=url, viewport={"width": 1280, "height": 800}) as context,
    ):
        yield context


@pytest.fixture
def page(context, home):
    """A tab that fails its test on a console error or a request to another host."""
    page, faults = (context.pages or [context.new_page()])[0], []
    own = "http://127.0.0.1:", "data:", "blob:"
    listeners = {
        "console": lambda line: line.type == "error" and faults.append(line.text),
        "pageerror": lambda error: faults.append(str(error)),
        "request": lambda request: request.url.startswith(own) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    leave(page)
    assert faults == []


def leave(page):
    """Go to an empty page, or close a tab that the test has changed for good."""
    page.unroute_all()
    page.keyboard.press("Escape")
    if (
        page.url.startswith("http")
        and page.evaluate("document.documentElement.dataset.theme") == "light"
    ):
        page.evaluate("bioaxes.go('/between-tests')")
        expect(page.locator(".notice")).to_contain_text("No such page")
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.evaluate("sessionStorage.clear()")
    else:
        page.evaluate("() => { try { localStorage.clear(); } catch {} }")
        page.close()
