import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import bioaxes
from bioaxes.facets.links import axis_overlaps
from bioaxes.facets.running import find_facets
from browsing import CLIPPED_TEXTS, LONG, click_mark, downloaded, go, held_back, upload
from support import wait_until


@pytest.fixture(scope="module")
def shipped():
    return bioaxes.load("facets-human")


def test_from_the_facets_to_a_module_its_axis_and_a_gene(page, shipped, human, tmp_path):
    go(page, "/facets")
    expect(page.locator(".facet-card h2 a > :last-child")).to_have_text(
        shipped.facets["label"].tolist()
    )
    expect(page.locator(".facet-card .scatterlayer:has(.point)")).to_have_count(6)
    assert page.evaluate(CLIPPED_TEXTS) == []

    module = shipped.modules_of(3).iloc[0]
    click_mark(page, page.locator(".facet-card").nth(2).locator(".point").first)
    expect(page.locator(".module-head h2")).to_contain_text(module["name"])
    expect(page.locator("[data-slot=module] .point")).to_have_count(int(module["proteins"]))
    page.click(".module-head [data-export]")
    assert b"<graphml" in downloaded(page, "[data-format=graphml]", tmp_path).read_bytes()
    page.keyboard.press("Escape")

    overlaps = axis_overlaps(shipped, human)
    axis = overlaps["axis"][overlaps["module"] == module["module"]].iloc[0]
    page.click(".best-axis a")
    expect(page.locator(".axis-facts .number")).to_have_text(f"Axis {axis}")
    page.click(".axis-panel .switch >> text=Modules")
    page.click(".axis-modules [data-export]")
    table = pd.read_csv(downloaded(page, "[data-format=tsv]", tmp_path), sep="\t")
    assert table["module"].tolist() == overlaps["module"][overlaps["axis"] == axis].tolist()
    page.keyboard.press("Escape")
    page.locator(".axis-modules a", has_text=module["name"]).first.click()

    page.click(".module-head .switch >> text=Proteins")
    symbol = shipped.genes_of(module["module"])["symbol"].iloc[0]
    page.click(f".module-cover >> text='{symbol}'")
    expect(page.locator(".gene-modules a")).to_have_text(
        shipped.modules_with(symbol)["name"].tolist()
    )
    page.get_by_role("textbox", name="Gene", exact=True).fill("<b>nonsense")
    page.keyboard.press("Enter")
    expect(page.locator(".gene-summary")).to_contain_text("'<b>nonsense' is not in this run")
    page.go_back()
    expect(page.locator(".gene-summary b")).to_have_text(symbol)

    page.click(".page-head .switch >> text=Modules")
    page.get_by_label("Filter the modules").fill("mismatch repair")
    expect(page.locator(".ag-row [col-id=name]").first).to_contain_text("mismatch repair")
    page.locator(".ag-row [col-id=name]").first.click()
    expect(page.locator(".module-head h2")).to_contain_text("mismatch repair")
    expect(page.locator(".ag-row").first).not_to_have_css("box-shadow", "none")

    page.click(".page-head >> text=Comparison")
    expect(page.locator(".shaded").first).to_have_text(f"{shipped.jaccard.loc[1, 2]:.3f}")
    expect(page.locator(".barlayer .point")).to_have_count(9)
    page.click(".page-head >> text=Convergence")
    expect(page.locator("[data-slot=convergence] .scatterlayer .trace")).to_have_count(10)
    assert page.evaluate(CLIPPED_TEXTS) == []


def test_all_of_a_genes_modules_show_and_the_filter_takes_whole_symbols(page, shipped):
    go(page, "/facets?tab=gene&gene=TP53")
    expect(page.locator(".gene-modules a")).to_have_count(len(shipped.modules_with("TP53")))
    hidden = "boxes => boxes.filter((box) => box.scrollHeight > box.clientHeight + 1).length"
    assert page.locator(".gene-modules, .facet-card").evaluate_all(hidden) == 0
    go(page, "/facets?tab=modules")
    for symbol in "TP53", "MET", "rpl3", "HLA-A":
        page.get_by_label("Filter the modules").fill(symbol)
        count = re.compile(f"^{len(shipped.modules_with(symbol))} of ")
        expect(page.locator("#module-table")).to_have_attribute("data-count", count)


def test_a_slow_answer_never_shows_an_earlier_genes_modules(page, shipped):
    go(page, "/facets?tab=gene")
    with held_back(page, "_dash-update") as held:
        for asked, gene in (2, "TP53"), (4, "ATM"):
            page.evaluate(f"bioaxes.setQuery({{gene: '{gene}'}})")
            wait_until(lambda asked=asked: page.wait_for_timeout(20) or len(held) >= asked, 15)
    expect(page.locator(".gene-modules a")).to_have_text(
        shipped.modules_with("ATM")["name"].tolist()
    )


def test_the_neighbourhood_of_a_pasted_list(page, toy, write):
    files = {role: toy[role] for role in ("network", "annotations", "ontology", "genes")}
    go(page, f"/facets?result={find_facets(**files, facets=2, starts=1).record.id}&tab=list")
    page.get_by_label("Around genes").fill("toy1\ntoy2 toy21, toy22 nonsense")
    upload(page, "gene_list", write("more.txt", "toy41\ntoy42\n"))
    expect(page.locator(".file-row").first).to_contain_text("more.txt")
    page.click("text='Find facets'")
    page.locator(".job-form .job >> text=Open").click(timeout=LONG)
    expect(page.locator(".page-head p")).to_have_text(re.compile("within 1 step of 6 listed"))
    expect(page.locator(".facet-card .scatterlayer:has(.point)")).to_have_count(2)
    page.click(".page-head >> text=Neighbourhood")
    expect(page.locator(".input-report")).to_contain_text("nonsense")
