"""Computing and exporting an atlas from the browser."""

import os
import re
import struct
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pandas as pd
import psutil
import pypdf
import pytest
from playwright.sync_api import expect

import bioaxes
from bioaxes.paths import STARTER
from bioaxes.store import MAX_UPLOAD, jobs
from browsing import CLIPPED_TEXTS, LONG, SHIPPED, choose, downloaded, go, upload
from held import job_held_at
from support import wait_until

HOSTILE = "<img src=x onerror=alert(1)> <b>&"


def test_upload_run_reload_browse_relabel_and_export(page, tmp_path):
    edges = pd.read_csv(STARTER / "mouse.edges.tsv.gz", sep="\t")
    edges[::10].to_csv(tmp_path / "screen.csv", index=False)
    go(page, "/runs")
    choose(page, "Start from", "My own files")
    expect(page.locator("#outlook")).to_contain_text("Choose the network and the annotations")
    upload(page, "network", tmp_path / "screen.csv")
    upload(page, "annotations", STARTER / "gene2go.gz")
    expect(page.locator("#outlook")).to_contain_text("3,867", timeout=LONG)
    expect(page.locator("#outlook-report")).to_contain_text(
        "connected to fewer than two other genes"
    )
    page.get_by_label("Dimensions").fill("120")
    expect(page.locator("#outlook")).to_contain_text(re.compile(r"120axes.*Takes about \d+ s and"))
    page.get_by_label("Name", exact=True).fill(HOSTILE)
    page.click("text=Start the run")

    expect(page.locator("#header-jobs")).to_contain_text("s left", timeout=LONG)
    (job,) = (job for job in jobs.listed() if job.task.function.endswith(":_run"))
    worker = psutil.Process(int((job.folder / "pid").read_text()))
    worker.suspend()  # Or it might end before the new page looks.
    page.goto("/evolution")
    expect(page.locator("#header-jobs")).to_contain_text(HOSTILE)
    worker.resume()
    page.locator("#header-jobs").get_by_text("Open").click(timeout=LONG)
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator("#run-picker")).to_have_value(HOSTILE)

    page.locator(".starters a").first.click()
    expect(page.locator(".verdict.supported")).to_be_visible()
    run = parse_qs(urlsplit(page.url).query)["run"][0]
    axis = bioaxes.load(run).axes.query("2 < terms < 20 and support == 'supported'").index[0]
    go(page, f"/axes?run={run}&axis={axis}")
    page.click("text=Label and note")
    page.fill("#edit-name", HOSTILE)
    page.fill("#edit-note", "Ask Ana")
    page.click("#edit-save")
    expect(page.locator(".axis-head h1")).to_have_text(HOSTILE)
    expect(page.locator(f".axis-table [row-id='{axis}']")).to_contain_text(HOSTILE)
    expect(page.locator(".axis-note")).to_have_text("Ask Ana")
    terms = int(page.locator(".tabs >> text=Terms").text_content().split()[1])

    page.click(".tabs >> text=Export")
    expect(page.locator("#export-status")).to_contain_text("180 ×")
    svg = ElementTree.parse(downloaded(page, "[data-format=svg]", tmp_path)).getroot()
    assert f"{HOSTILE} (supported, q" in " ".join(" ".join(svg.itertext()).split())
    assert not svg.findall(".//{*}image")
    cells = svg.findall(".//{*}g[@class='shape-group']/{*}path")
    assert sum(path.get("d").count("M") for path in cells) == terms**2

    choose(page, "Size", "One column")
    expect(page.locator("#export-status")).to_contain_text("88 ×")
    png = downloaded(page, "[data-format=png]", tmp_path).read_bytes()
    assert struct.unpack(">I", png[16:20])[0] == pytest.approx(88 / 25.4 * 300, abs=3)
    pdf = pypdf.PdfReader(downloaded(page, "[data-format=pdf]", tmp_path))
    assert "Lin similarity" in pdf.pages[0].extract_text()
    assert (
        len(downloaded(page, "[data-format=tsv]", tmp_path).read_text().splitlines()) == terms + 1
    )


def test_errors_stand_next_to_their_fields(page, write):
    go(page, "/?run=human-paper")
    page.click("text=Recompute")
    expect(page.get_by_label("Dimensions")).to_have_value("500")
    expect(page.locator("#outlook")).to_contain_text("the embedding is reused")
    page.click("text=More settings")
    page.get_by_label("Draws").fill("100")
    expect(page.locator(".mantine-TextInput-error")).to_contain_text(
        "Raise “Draws” to at least 10000"
    )
    expect(page.locator("text=Start the run")).to_be_disabled()
    late = []  # The answer to this change is held back until after the upload's.
    page.route(re.compile("_dash-update"), lambda route: late.append(route), times=1)
    page.get_by_label("Draws").fill("")
    wait_until(lambda: page.wait_for_timeout(20) or late, 15)

    upload(page, "network", write("broken.txt", "one\ntwo\n"))
    row = page.locator(".file-row", has_text="broken.txt")
    expect(row.locator("p.error")).to_contain_text("broken.txt, line 1", timeout=LONG)
    with page.expect_response(re.compile("_dash-update")):
        late[0].continue_()
    page.wait_for_timeout(300)
    assert "broken.txt, line 1" in row.text_content()
    row.get_by_text("Undo").click()
    expect(page.locator("text=Start the run")).to_be_enabled()

    os.truncate(huge := write("huge.tsv", ""), MAX_UPLOAD + 1)
    upload(page, "network", huge)
    expect(page.locator(".file-row:has([data-upload=network]) .upload-status")).to_contain_text(
        "over the upload limit of 512 MB"
    )


def test_download_a_species_then_cancel_its_run(page):
    go(page, "/runs")
    choose(page, "Start from", "Rat (to download)")
    expect(page.locator("#outlook")).to_contain_text("Rat is not on this computer yet")
    page.click("#start-download")
    expect(page.locator("#outlook")).to_contain_text("160", timeout=LONG)
    job_held_at("Starting")
    page.click("text=Start the run")
    waiting = page.locator("#job-list .job", has_text="Rat, ")
    expect(waiting).to_contain_text("Waiting for its turn")
    waiting.get_by_text("Cancel").click()
    expect(waiting).to_contain_text("Cancelled")
    expect(page.locator(".run-row")).to_have_count(SHIPPED)


def test_another_type_an_evaluation_and_a_sweep_are_computed_from_their_pages(page, toy):
    run = bioaxes.run(**toy).record.id
    go(page, f"/axes?run={run}&tab=types")
    page.locator(".types section", has_text="GO CC").get_by_text("Compute it").click()
    expect(page.get_by_role("textbox", name="Terms", exact=True)).to_have_value(
        "GO cellular component"
    )

    page.click("#side-bar >> text=Evaluation")
    page.click("text=Evaluate this run")
    expect(page.locator(".measures")).to_contain_text("Network density", timeout=LONG)
    expect(page.locator("#header-jobs")).to_contain_text("Finished")
    page.fill("#sweep-dimensions", "many")
    page.evaluate("bioaxes.libraryChanged()")  # As when any job ends: the page is built again.
    go(page, page.url)
    page.click("#start-sweep")
    expect(page.locator(".sweep .sweep-form")).to_contain_text("Give a list such as")
    page.fill("#sweep-dimensions", "4,8,12")
    page.click("#start-sweep")
    expect(page.locator(".sweep .scatterlayer .point").nth(5)).to_be_visible(timeout=LONG)


def test_the_report_opens_offline_with_all_its_figures(page, human, tmp_path):
    go(page, "/")
    report = downloaded(page, "text=Export report", tmp_path)
    page.goto("about:blank")
    page.route("**", lambda route: route.abort())
    page.set_content(report.read_text("utf-8"))
    expect(page.locator(".js-plotly-plot")).to_have_count(14)
    expect(page.locator("#supported tr")).to_have_count(human.summary["supported_axes"] + 1)
    unknown = len(human.axes.query("support == 'uncharacterised'"))
    expect(page.locator("#uncharacterised tr")).to_have_count(unknown + 1)
    expect(page.locator("#supported tr").nth(1)).to_contain_text(
        re.compile(r"members, GO CC.*RPL", re.S)
    )
    expect(page.locator("[data-title*=Share], [data-title*=Cloud]")).to_have_count(0)
    assert page.evaluate(CLIPPED_TEXTS.replace(".figure-box", "figure")) == []
