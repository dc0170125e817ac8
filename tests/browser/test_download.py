"""From a species that is not on this computer to its atlas and its facets."""

from playwright.sync_api import expect

from browsing import LONG, choose, go


def test_a_species_is_downloaded_and_gives_an_atlas_and_facets(page):
    go(page, "/runs")
    choose(page, "Start from", "Fruit fly (to download)")
    page.click("#start-download")
    outlook = page.locator("#outlook")
    expect(outlook).to_contain_text("Organism: fruit fly (7227)", timeout=LONG)
    expect(page.locator("#outlook-report")).to_contain_text("BioGRID 5.0.250")
    page.click("text=Start the run")
    page.locator("#job-list .job", has_text="Fruit fly, ").get_by_text("Open").click(timeout=LONG)
    expect(page.locator("h1")).to_contain_text("Fruit fly")
    expect(page.locator(".trust")).to_contain_text("supported")

    go(page, "/facets?tab=new")
    choose(page, "Species", "fly")
    page.get_by_label("Facets", exact=True).fill("2")
    page.click("text='Find facets'")
    page.locator(".job-form .job >> text=Open").click(timeout=LONG)
    expect(page.locator(".facet-card .scatterlayer:has(.point)")).to_have_count(2)
