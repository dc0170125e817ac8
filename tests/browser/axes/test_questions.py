import re

from playwright.sync_api import expect

from browsing import CLIPPED_TEXTS, choose_run, go


def test_from_search_to_a_gene_its_suggestions_and_a_term(page):
    go(page, "/axes")
    page.fill("#search", "KIAA1143")
    page.locator(".hit-row .profile").first.click()
    expect(page.locator("h1")).to_have_text("KIAA1143")
    page.click(".methods >> text=Neighbour voting")
    expect(page.locator(".methods [aria-current=true]")).to_contain_text("Neighbour voting")
    page.locator("#suggestion-table").get_by_text("RNA splicing", exact=True).click()
    expect(page.locator("h1")).to_have_text("RNA splicing")
    expect(page.locator(".barlayer .point").nth(12)).to_be_attached()
    assert page.evaluate(CLIPPED_TEXTS) == []


def test_another_run_is_asked_the_same_question(page):
    for view, then in {
        "/gene?gene=TERT&tab=odd": r"/gene\?run=mouse&source=human&of=TERT&gene=21752$",
        "/compare?other=mouse": r"/compare\?run=mouse&other=human$",
    }.items():
        go(page, view)
        expect(page.locator("#run-picker")).to_have_value(re.compile("^Human"))
        choose_run(page, "mouse")
        expect(page).to_have_url(re.compile(then))
