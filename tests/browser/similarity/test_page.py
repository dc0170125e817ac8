"""The Similarity page: browsing the shipped model, and training another."""

import re

from playwright.sync_api import expect

from browsing import CLIPPED_TEXTS, LONG, choose, click_mark, downloaded, go, upload


def shows(page, caption):
    expect(page.locator("figcaption").first).to_contain_text(caption)
    assert page.evaluate(CLIPPED_TEXTS) == []


def test_from_two_genes_to_neighbours_a_list_an_axis_and_terms(page, tmp_path):
    go(page, "/similarity")
    expect(page.locator(".sim-title")).to_contain_text(re.compile(r"unseen genes: F1 0\.\d\d"))
    shows(page, "GO terms that both genes have")
    page.click(".switch >> text=The terms behind the score")
    shows(page, "the model's output")
    expect(page.get_by_role("textbox", name="Aspect")).to_be_disabled()

    page.get_by_label("Other gene").fill("nosuch")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no gene 'nosuch'")
    page.go_back()
    expect(page.get_by_label("Other gene")).to_have_value("BARD1")
    page.click(".sim-table >> text=Lin BMA")
    choose(page, "Aspect", "Cellular component")
    expect(page.locator(".stats")).to_contain_text("Lin BMA (cellular component)")
    shows(page, "best matches")

    page.click(".switch >> text=Most similar")
    shows(page, "Lin weighted (cellular component) of 21 genes")
    first = page.locator("#sim-ranking [row-index='0'] [col-id=symbol]")
    symbol = first.text_content()
    first.click()
    expect(page.get_by_label("Other gene")).to_have_value(symbol)

    page.click(".switch >> text=Gene list")
    page.get_by_label("Genes", exact=True).fill("mcm2, MCM3\nRPL5 <b>x")
    page.click("text=Draw the heatmap")
    expect(page.locator(".sim-missing")).to_have_text("Not recognised (1): <b>x")
    shows(page, "of 3 genes")
    page.get_by_role("button", name="Export").click()
    assert len(downloaded(page, "[data-format=tsv]", tmp_path).read_text().splitlines()) == 4
    page.keyboard.press("Escape")

    click_mark(page, page.locator(".heatmaplayer image"))
    expect(page.locator(".sim-genes")).to_contain_text("minichromosome maintenance")

    page.click(".switch >> text=Axis")
    expect(page.locator(".stats")).to_contain_text("among random genes")
    page.click(".switch >> text=Terms")
    page.get_by_label("Term: a GO ID").fill("telomere maintenance")
    page.keyboard.press("Enter")
    expect(page.locator("#sim-near-terms [row-index='0']")).to_contain_text("telomere")
    shows(page, "By their definitions")


def test_a_gene_that_was_typed_but_not_entered_is_exported_and_kept(page, tmp_path):
    go(page, "/similarity")
    page.get_by_label("Gene", exact=True).fill("TP53")
    page.locator(".card:has(.figure)").get_by_role("button").click()
    expect(page).to_have_url(re.compile("gene=TP53"))
    assert "TP53-BARD1" in downloaded(page, "[data-format=tsv]", tmp_path).name
    page.keyboard.press("Escape")
    page.get_by_label("Gene", exact=True).fill("ATM")
    page.click(".switch >> text=Most similar", delay=300)
    expect(page.locator(".sim-body h2").first).to_have_text("Most similar to ATM")
    expect(page.get_by_label("Gene", exact=True)).to_have_value("ATM")


def test_a_file_of_pairs_is_scored_and_comes_back_with_its_columns(page, tmp_path):
    path = tmp_path / "my pairs.csv"
    path.write_text("id,bait,prey,fold.change\nx1,MCM2,MCM3,-1.50\nx2,PD1,TP53,2\n", "utf-8")
    go(page, "/similarity?tab=pairs")
    upload(page, "scored", path)
    expect(page.locator("#sim-scored")).to_contain_text("PDCD1, SNCA or SPATA2")
    page.get_by_role("checkbox", name="Wang").click()
    expect(page.locator("#sim-scored")).to_contain_text("Wang BMA")
    choose(page, "Combine terms by", "Maximum")
    expect(page.locator("#sim-scored")).to_contain_text("Wang MAX")
    lines = downloaded(page, "text=Download TSV", tmp_path).read_text("utf-8").splitlines()
    assert lines[0] == "id\tbait\tprey\tfold.change\tdeepsimdef\tlin_max\twang_max\tnote"
    assert re.fullmatch(r"x1\tMCM2\tMCM3\t-1.50\t0\.9\d+\t1\t1\t", lines[1])
    page.click("#sim-scored >> text=MCM3")
    expect(page.get_by_label("Other gene")).to_have_value("MCM3")


def test_an_axis_heatmap_offers_the_other_term_measures(page):
    go(page, "/axes")
    choose(page, "Similarity measure", "simDEF")
    shows(page, "simDEF similarity of its")
    page.click(".tabs >> text=Keywords")
    expect(page.locator(".term-measure")).to_be_hidden()


def test_training_from_the_page(page, toy):
    go(page, "/similarity?tab=new")
    page.click("text=More settings and files")
    for role in "annotations", "network", "ontology", "genes":
        upload(page, role, toy[role])
        expect(page.locator(".job-form")).to_contain_text(toy[role].name)
    page.get_by_label("Folds").fill("2")
    page.get_by_label("Most epochs").fill("3")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".sim-new .curves")).to_contain_text("Validation loss", timeout=LONG)
    page.locator(".sim-new").get_by_role("link", name="Open").click(timeout=LONG)
    expect(page.locator(".sim-title")).to_contain_text("112 annotated genes")
    page.click(".switch >> text=Model")
    expect(page.locator("#sim-scores")).to_contain_text("Lin BMA")
    shows(page, "pairs of unseen genes")
