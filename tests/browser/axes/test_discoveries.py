import re

import pandas as pd
from playwright.sync_api import expect

import bioaxes
from browsing import CLIPPED_TEXTS, downloaded, go


def test_from_an_unlisted_member_to_its_edges_and_its_machine(page, tmp_path):
    go(page, "/axes")
    page.click("#side-bar >> text=Discoveries")
    page.get_by_label("Filter by gene or machine").fill("multimeric ribonuclease")
    page.click("#discovery-table >> text=NEPRO")
    expect(page.locator(".discovery .lead a")).to_have_text("NEPRO")
    expect(page.locator(".discovery .evidence")).to_contain_text("POP1")
    expect(page.locator(".textpoint >> text=NEPRO")).to_have_css("fill", "rgb(194, 24, 91)")
    assert page.evaluate(CLIPPED_TEXTS) == []

    page.click(".filters >> text=Export")
    table = pd.read_csv(downloaded(page, "[data-format=tsv]", tmp_path), sep="\t")
    assert table["symbol"].tolist()[:2] == ["C18orf21", "NEPRO"]
    assert table["bound"].head(2).str.contains("POP1").all()
    page.keyboard.press("Escape")

    page.click(".discovery .number")
    expect(page.locator("#gene-table .ag-row.lit [col-id=symbol]")).to_have_text("NEPRO")
    expect(page.locator("#gene-table .ag-row.lit [col-id=listed]")).to_have_text("no")


def test_an_uncharacterised_axis_shows_its_edges(page, human):
    second = bioaxes.discoveries(human).axes.iloc[1]
    go(page, "/discoveries")
    page.click(".switch >> text=Unnamed axes")
    page.click("#discovery-table [row-index='1'] [col-id=symbols]")
    expect(page).to_have_url(re.compile(f"axis={second['axis']}$"))
    expect(page.locator(".verdict.uncharacterised")).to_contain_text("no annotation explains it")
    expect(page.locator(".discovery .evidence")).to_contain_text(f"{second['edges']} of its")
    expect(page.locator("figcaption")).to_contain_text(f"Its {second['members']} members")
