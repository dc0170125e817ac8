import pandas as pd
from playwright.sync_api import expect

import bioaxes
from axes.test_recovery import GMT
from browsing import CLIPPED_TEXTS, LONG, downloaded, go, upload

TOO_WIDE = """() => [...document.querySelectorAll("#page, .evaluation-page .card")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent)"""


def test_the_page_opens_with_verdicts_and_marks_each_measure_from_800_pixels(page, human):
    page.set_viewport_size({"width": 800, "height": 900})
    try:
        go(page, "/evaluation")
        expect(page.locator(".verdicts h3").first).to_have_text("The axes beat chance.")
        expect(page.locator(".verdicts li").last).to_be_in_viewport()
        expect(page.locator(".verdicts .gauge").first).to_contain_text(
            f"{human.summary['supported_axes']:,}"
        )
        marks = [row.verdict.capitalize() for row in human.evaluation.measures]
        expect(page.locator(".measures .badge")).to_have_text(marks)
        expect(page.locator(".measures td b").first).to_have_text(f"{human.summary['lin']:.3f}")
        assert page.evaluate(CLIPPED_TEXTS) == page.evaluate(TOO_WIDE) == []
    finally:
        page.set_viewport_size({"width": 1280, "height": 800})


def test_uploaded_complexes_are_compared_with_leiden(page, toy, write, tmp_path):
    run = bioaxes.run(**toy).record.id
    go(page, f"/evaluation?run={run}")
    expect(page.locator("figcaption", has_text="over 5 refits")).to_be_visible()
    expect(page.locator("#stability-starts")).to_be_hidden()
    expect(page.locator("#sweep-methods")).to_have_value("local")

    upload(page, "complexes", write("other.gmt", [["set", "", *"ABCDE"]]))
    expect(page.locator(".known-complexes")).to_contain_text("none of its sets has 4 genes")
    upload(page, "complexes", write("mine.gmt", GMT))
    expect(page.locator(".verdicts")).to_contain_text("8 of 9 complexes in mine.gmt", timeout=LONG)
    go(page, page.url)
    expect(page.locator(".complexes svg text", has_text="Leiden, plain").first).to_be_attached()
    assert page.evaluate(CLIPPED_TEXTS) == []

    page.get_by_label("Filter by complex or axis").fill("scattered")
    expect(page.locator("#complex-table .ag-center-cols-container .ag-row")).to_have_count(1)
    page.click(".card:has(#complex-table) >> text=Export")
    saved = pd.read_csv(downloaded(page, "[data-format=tsv]", tmp_path), sep="\t")
    assert saved[["name", "recovered_by"]].to_numpy().tolist() == [["scattered", "neither"]]
    page.keyboard.press("Escape")

    page.click("#use-components")
    expect(page.locator(".verdicts")).to_contain_text("no GO cellular components", timeout=LONG)
