"""All pages fit, can be used with a screen reader, and take odd addresses."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browsing import CLIPPED_TEXTS, VIEWS, go

SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)"""


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_pages_fit_and_axe_finds_nothing_serious(page, theme):
    go(page, "/nowhere")
    if theme == "dark":
        page.click("#theme-toggle")
    page.evaluate(Axe().axe_script)
    faults = []
    for view in VIEWS:
        go(page, view)
        faults += [(view, fault) for fault in page.evaluate(SERIOUS)]
        faults += [(view, "clipped", text) for text in page.evaluate(CLIPPED_TEXTS)]
    assert not faults, "\n".join(map(str, faults))


def test_odd_addresses_explain_themselves(page):
    for view, said in {
        "/no/such/page": "No such page",
        "/?run=../../etc": "There is no run",
        "/evolution?run=<img src=x>": "There is no run '<img src=x>'",
        "/axes?axis=9999": "There is no axis 9999. This run has the axes 0 to",
        "/axes?axis=-1e3&tab=odd&other=1": "is not the number of an axis",
        "/?run=pbmc": "belongs to the directions lens",
        "/facets?result=human": "belongs to the axes lens",
        "/?theme_number=999&self=1&model=2": "There is no theme 999",
        "/gene?gene=<img src=x onerror=alert(1)>": "names no single gene",
        "/term?term=%00": "is not among this run's terms",
        "/compare?other=nonesuch": "There is no run 'nonesuch'",
        "/compare?by=genes": "genes with orthologues in the other network",
        "/gene-list?genes=upload:x:/etc/passwd": "No gene of the list",
    }.items():
        go(page, view)
        expect(page.locator("#page")).to_contain_text(said)
