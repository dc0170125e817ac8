import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from browsing import CLIPPED_TEXTS, choose, click_mark, downloaded, go, upload


def test_a_pasted_list_finds_its_axes_sets_and_candidates(page, tmp_path):
    go(page, "/gene-list")
    genes = page.get_by_label("Genes", exact=True)
    genes.fill("psma1\nPSMA2\nPSMB1\nPSMB2\np21\nRad54\n<i>odd")
    page.click("#find-axes")
    expect(page.locator("#hit-table [row-index='0']")).to_contain_text("Proteasome")
    expect(page.locator(".list-form")).to_contain_text(re.compile("<i>odd.*Rad54 → ATRX"))
    page.click(".choices >> text=CDKN1A")
    expect(page.locator(".list-summary")).to_contain_text("6 of 7 entries used")

    page.click(".switch >> text=Gene sets")
    page.click("#set-table [row-index='0']")
    expect(page.locator("#set-table [row-index='1'] .inner")).to_be_visible()
    page.locator(".related a").first.click()
    expect(page.locator(".finding-head")).to_contain_text("Open axis")
    page.click(".switch >> text=Candidates")
    expect(page.locator("#candidate-table [row-index='0']")).to_contain_text("PSM")
    page.click(".switch >> text=Entries")
    expect(page.locator("#entry-table")).to_contain_text("by your choice")
    page.click(".hit-table >> text=Export")
    assert "Rad54\t546\tATRX" in downloaded(page, "[data-format=tsv]", tmp_path).read_text("utf-8")
    page.keyboard.press("Escape")

    genes.fill("SNRPA SNRPB SNRPD1 SNRPE")
    page.click("#add-condition")
    expect(page.locator("#understood")).to_contain_text("2 conditions")


def test_a_whole_table_is_ranked_cut_saved_and_reported(page, human, write, tmp_path):
    symbols, rng = human.genes["symbol"][::2], np.random.default_rng(0)
    parts = [
        pd.DataFrame({"names": symbols, "group": group}).assign(
            scores=rng.normal(size=len(symbols)) + 5 * symbols.str.match(pattern)
        )
        for group, pattern in {"one": r"PSM[ABCD]\d", "two": r"RP[LS]\d+$"}.items()
    ]
    go(page, "/gene-list")
    upload(page, "genes", write("markers.csv", pd.concat(parts).to_csv(index=False)))
    expect(page.locator(".file-row").first).to_contain_text("markers.csv")
    page.click("#find-axes")
    expect(page.locator("#understood")).to_contain_text(
        re.compile("2 conditions.*ranked by scores")
    )
    click_mark(page, page.locator(".hit-overview .scatterlayer .point").first)
    expect(page).to_have_url(re.compile(r"axis=\d"))
    choose(page, "Condition", "two")
    expect(page.locator("#hit-table [row-index='0']")).to_contain_text("RP")
    page.click(".switch >> text=Volcano")
    expect(page.locator(".hit-overview .xtitle")).to_contain_text("normal score")
    assert page.evaluate(CLIPPED_TEXTS) == []

    page.get_by_label("Cut-off").fill("3.5")
    page.keyboard.press("Enter")
    expect(page.locator("#understood")).to_contain_text("|scores| ≥ 3.5")
    page.fill("#analysis-name", "My markers")
    page.click("#save-analysis")
    expect(page.locator("#save-analysis")).to_have_text("Rename")
    go(page, "/gene-list")
    page.click(".saving >> text=My markers")
    expect(page.locator("#understood")).to_contain_text("|scores| ≥ 3.5")
    assert "<h1>My markers" in downloaded(page, "a:text-is('Report')", tmp_path).read_text("utf-8")
