"""The Directions page, from the shipped example and from uploaded files."""

import math
import re

from playwright.sync_api import expect

from bioaxes.paths import STARTER
from browsing import CLIPPED_TEXTS, LONG, downloaded, go, upload

OVERLAPS = """() => {
    const boxes = [...document.querySelectorAll('.directions-figure .annotation-text')]
        .filter((text) => text.textContent).map((text) => text.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return boxes.filter((a, n) => boxes.slice(0, n).some((b) => meet(a, b))).length;
}"""
PIXEL = """([x, y]) => {
    const plot = document.querySelector('.directions-figure .js-plotly-plot');
    const { xaxis, yaxis } = plot._fullLayout, { left, top } = plot.getBoundingClientRect();
    return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}"""


def test_click_lasso_compare_export_go_back_and_start_another(page, tmp_path, write):
    caption, detail = page.locator("figcaption"), page.locator(".detail")
    page.goto("/directions?cut=p")
    expect(caption).to_contain_text("functions with p < 0.05")
    assert (page.evaluate(OVERLAPS), page.evaluate(CLIPPED_TEXTS)) == (0, [])
    label = page.locator(".annotation", has_text="T cell differentiation").locator("rect.bg")
    label.click(force=True)
    expect(caption).to_contain_text("eigengene of T cell differentiation in thymus")
    detail.get_by_role("link", name="CD3E").click()
    expect(caption).to_contain_text("Colour: CD3E expression, normalised")
    page.locator("summary", has_text="Colour").click()
    page.get_by_role("link", name="cell_type").click()
    expect(caption).to_contain_text("Colour: cell_type")
    expect(detail).to_contain_text("T cell differentiation in thymus")
    page.get_by_label("Find a function").fill("T cell thymus")
    expect(page.locator(".ag-row [col-id=name]").first).to_contain_text("T cell")
    page.get_by_label("Find a function").fill("prf1 cytolysis")
    page.locator(".ag-row", has_text=re.compile("^Cytolysis")).click()
    expect(detail).to_contain_text("GO:0019835")

    # Around the B cells.
    turns = [step * math.pi / 6 for step in range(12)]
    corners = [(-11.7 + 2.2 * math.cos(turn), -3 + 4.6 * math.sin(turn)) for turn in turns]
    for number, corner in enumerate(page.evaluate(PIXEL, corner) for corner in corners):
        page.mouse.move(*corner)
        if not number:
            page.mouse.down()
    page.mouse.up()
    expect(page.locator(".directions-head")).to_contain_text(
        re.compile(r"(9\d|10\d) of 700 samples"), timeout=LONG
    )
    expect(page.locator("#directions-progress")).to_be_hidden()
    page.get_by_role("button", name="Export samples").click()
    lines = downloaded(page, "[data-format=tsv]", tmp_path).read_text("utf-8").splitlines()
    assert 90 < len(lines) < 110
    page.keyboard.press("Escape")
    page.get_by_role("link", name="What sets apart").click()
    expect(page.locator(".annotation").first).to_contain_text("B cell receptor signaling")
    page.locator(".ag-row", has_text="B cell receptor signaling").click()
    expect(detail).to_contain_text("CD79A")
    page.go_back()
    page.go_back()
    page.get_by_role("link", name="Local vs global").click()
    expect(caption).to_contain_text("Purple: in the region")
    page.locator(".listing").get_by_role("button", name="Export").click()
    header = downloaded(page, "[data-format=tsv]", tmp_path).read_text("utf-8").partition("\n")[0]
    assert {"term", "q", "global_q", "turn"} <= set(header.split("\t"))
    page.keyboard.press("Escape")
    page.go_back()
    page.go_back()
    expect(page.locator(".directions-head")).to_contain_text("1,431sets tested")
    page.get_by_role("link", name="Heatmap").click()
    expect(caption).to_contain_text("grouped by cell_type")
    assert page.evaluate(CLIPPED_TEXTS) == []

    page.get_by_role("link", name="New analysis").click()
    upload(page, "expression", STARTER / "pbmc_lognorm.tsv.gz")
    upload(page, "embedding", STARTER / "pbmc_cells.tsv.gz")
    genes = ["CD3D", "CD3E", "CD3G", "CD2", "CD7", "LCK", "IL32", "CD27"]
    upload(page, "gene_sets", write("sets.gmt", [["<b>T cells", "", *genes]]))
    for name in "pbmc_lognorm.tsv.gz", "pbmc_cells.tsv.gz", "sets.gmt":
        expect(page.locator(".file-row .words span", has_text=name)).to_be_visible()
    page.get_by_role("button", name="Start").click()
    page.locator(".job-list").get_by_role("link", name="Open").click(timeout=LONG)
    expect(page.locator(".annotation", has_text="<b>T cells")).to_be_visible()
    page.get_by_role("link", name="Inputs").click()
    expect(page.locator(".directions-setup")).to_contain_text("the logarithm was undone")


def test_from_a_class_to_its_axis_in_the_atlas(page):
    go(page, "/directions?figure=apart")
    assert (page.evaluate(OVERLAPS), page.evaluate(CLIPPED_TEXTS)) == (0, [])
    page.locator(".annotation", has_text="T Reg:").locator("rect.bg").click(force=True)
    expect(page.locator("figcaption")).to_contain_text("68 samples against the other 632")
    assert page.evaluate(CLIPPED_TEXTS) == []
    page.locator(".ag-row", has_text=re.compile("^Axis")).first.click()
    expect(page.locator(".detail")).to_contain_text("LCK")
    page.get_by_role("link", name="Open it in the atlas").click()
    expect(page).to_have_url(re.compile(r"/axes\?.*axis=\d+"))


def test_errors_name_the_forms_own_fields(page):
    go(page, "/directions?tab=new")
    page.click("text=More settings")
    page.get_by_label("Smallest set").fill("0")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".job-form [role=alert]")).to_contain_text("“Smallest set” cannot be 0")
    expect(page.get_by_label("Smallest set")).to_have_attribute("aria-invalid", "true")
