"""Ages and counterparts."""

import re

import pytest
from playwright.sync_api import expect

import bioaxes
from browsing import CLIPPED_TEXTS, choose, click_mark, go

SIDEWAYS = "(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)(window.page)"


def test_a_bar_or_an_age_leads_to_its_axes(page, human):
    go(page, "/evolution")
    supported, title = human.axes.query("support == 'supported'"), page.locator(".class-axes h2")
    ages = ["Eukaryotes", "Animals", "Vertebrates", "Mammals"]
    expect(page.locator(".class-list b")).to_have_text(ages)
    click_mark(page, page.locator(".ages .barlayer .trace").first.locator("path").last)
    count = len(supported.query("age == 'eukaryotes' and ortholog_degree == 24"))
    expect(title).to_have_text(f"{count} axes: eukaryotes, degree 24 by genes")

    page.locator(".conservation .annotation").last.click()
    count = len(supported.query("conservation_degree == 9"))
    expect(title).to_have_text(f"{count} axes: degree 9 by terms")
    expect(page.locator(".class-list b")).to_have_text(["Prokaryotes", *ages[::2]])
    expect(page.locator(".conservation figcaption")).to_contain_text("as many random terms")

    page.click(".classes >> text=By genes")
    page.click("#page .page-head >> text=All")
    page.click(".class-list >> text=Vertebrates")
    expect(title).to_have_text(f"{(human.axes['age'] == 'vertebrates').sum()} axes: vertebrates")
    assert page.evaluate(CLIPPED_TEXTS) == []
    page.get_by_label("Filter", exact=True).fill("chemokine activity")
    expect(page.locator("#class-table [row-index='0']")).to_contain_text("Chemokine activity")
    page.locator("#class-table [row-index='0']").click()
    expect(page.locator(".axis-facts")).to_contain_text("Vertebrates")


def test_axes_filter_and_sort_by_age_and_show_their_members_in_other_species(page):
    go(page, "/axes?tab=taxa")
    expect(page.locator(".axis-panel svg text", has_text="Budding yeast")).to_be_attached()
    expect(page.locator("figcaption")).to_contain_text("go back to eukaryotes")
    assert page.evaluate(CLIPPED_TEXTS) == []
    first = page.locator("#axis-table [row-index='0'] [col-id=age]")
    page.click(".ag-header-cell[col-id=age]")
    expect(page).to_have_url(re.compile("sort=age"))
    expect(first).to_have_text("Euk")  # By the alphabet, animals would come first.
    choose(page, "Any age", re.compile("^Mammals"))
    expect(first).to_have_text("Mam")
    page.click("text=Counterpart")
    expect(page.locator(".counterpart-names")).to_contain_text(re.compile("ibosom.*ibosom"))


def test_human_is_compared_with_mouse_and_with_itself(page, human):
    go(page, "/compare")
    page.get_by_label("Filter by label or gene").fill("psmd13 psma3")
    expect(page.locator("#match-table [row-index='0']")).to_contain_text("Proteasome")
    page.locator("#match-table [row-index='0']").click()
    expect(page.locator(".counterpart h2")).to_have_text("A match")
    expect(page.locator(".members-shared")).to_contain_text("PSMA3Psma3")
    expect(page.locator(".annotation-text").nth(1)).to_contain_text("Proteasome")
    assert page.evaluate(CLIPPED_TEXTS) == []

    lone = bioaxes.compare(human, bioaxes.load("mouse")).chosen("only in first").iloc[-1]
    name = f"{lone['axis']} {lone['label']}"
    page.get_by_role("textbox", name="Look up an axis").fill(name)
    page.get_by_role("option", name=name, exact=True).click()
    expect(page.locator(".counterpart h2")).to_have_text("No counterpart")

    choose(page, "The run to compare with", re.compile(f"^{human.name}$"))
    expect(page.locator(".relations")).to_contain_text(f"Matches {len(human.axes):,}")
    page.go_back()
    expect(page.get_by_role("textbox", name="The run to compare with")).to_have_value(
        re.compile("^Mouse")
    )


@pytest.mark.parametrize("view", ["/evolution?show=all", "/compare"])
def test_the_pages_fit_a_tablet(page, view):
    size = page.viewport_size
    page.set_viewport_size({"width": 800, "height": 1000})
    go(page, view)
    found = page.evaluate(SIDEWAYS), page.evaluate(CLIPPED_TEXTS)
    page.set_viewport_size(size)
    assert found == (0, [])
