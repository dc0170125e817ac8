"""Every table keeps its state in the address, counts its rows, and exports what it shows."""

import re

import pandas as pd
from playwright.sync_api import expect

from browsing import choose, downloaded, go

SHOWN = "() => bioaxes.shownRows(document.querySelector('.grid'))"


def test_a_filtered_and_sorted_table_survives_back_and_is_exported_as_shown(page, tmp_path):
    go(page, "/interactions")
    table = page.locator(".grid")
    expect(table).to_have_attribute("data-count", re.compile(r"^[\d,]+ rows$"))
    everything = len(page.evaluate(SHOWN)["rows"])
    page.get_by_label("Filter by term or axis").fill("regulation")
    choose(page, "Any genes", "Own genes")
    page.click(".ag-header-cell >> text=Edges")
    expect(page).to_have_url(re.compile(r"pair-table\.sort=edges"))
    shown = page.evaluate(SHOWN)
    assert 0 < len(shown["rows"]) < everything
    page.locator(".grid [row-index='1']").click()

    go(page, "/nowhere")
    page.go_back()
    expect(table).to_have_attribute("data-count", f"{len(shown['rows'])} of {everything:,} rows")
    expect(page.get_by_label("Filter by term or axis")).to_have_value("regulation")
    assert page.evaluate(SHOWN) == shown

    page.click(".pair-head >> text=Export")
    page.get_by_label("Other width").fill("7")
    expect(page.locator("#export-status")).to_contain_text("cannot be")
    edges = pd.read_csv(downloaded(page, "[data-format=tsv]", tmp_path), sep="\t")
    assert len(edges) == shown["rows"][1][shown["fields"].index("edges")]
    page.get_by_label("Other width").fill("")
    page.keyboard.press("Escape")

    page.click(".filters >> text=Export")
    file = pd.read_csv(downloaded(page, "[data-format=tsv]", tmp_path), sep="\t")
    at = shown["fields"].index("name_a")
    assert file["name_a"].tolist() == [row[at] for row in shown["rows"]]
    assert "term_a" in file, "columns that the page has no room for"
    page.get_by_label("All rows").check()
    assert len(pd.read_csv(downloaded(page, "[data-format=tsv]", tmp_path), sep="\t")) == everything


def test_a_table_is_one_stop_for_tab_and_enter_follows_a_link(page):
    go(page, "/axes?tab=genes")
    in_table = "() => Boolean(document.activeElement.closest('#axis-table'))"
    page.locator(".filters >> text=Export").focus()
    page.keyboard.press("Tab")
    assert page.evaluate(in_table)
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    assert page.evaluate("() => Boolean(document.activeElement.closest('.axis-panel'))")
    page.locator("#gene-table [row-index='0'] .ag-cell").first.focus()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/gene\?"))
