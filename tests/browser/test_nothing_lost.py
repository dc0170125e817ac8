"""What the user has typed or chosen outlasts other tabs, rebuilt pages and a restarted server."""

import re

from playwright.sync_api import expect

import bioaxes
from bioaxes.axes import tasks as axes_tasks
from bioaxes.axes.running import Request
from bioaxes.store import jobs, runs
from browsing import choose, choose_run, go, upload


def test_two_edits_at_once_and_a_run_that_is_deleted_elsewhere(page, toy):
    run = bioaxes.run(**toy).record.id
    go(page, f"/axes?run={run}&axis=3")
    page.click("text=Label and note")
    page.fill("#edit-name", "Mine")
    page.mouse.click(5, 790)
    bioaxes.annotate(run, axis=3, name="Theirs", note="Ask Ana")
    page.click("#edit-save")
    expect(page.locator("#edit-theirs")).to_contain_text("Meanwhile “Theirs” was saved")
    page.click("#edit-save")
    expect(page.locator(".axis-head h1")).to_have_text("Mine")
    expect(page.locator(".axis-note")).to_contain_text("Ask Ana")
    expect(page.locator("#axis-table [row-id='3'] .noted")).to_be_visible()

    bioaxes.delete(run)
    expect(page.locator("#page")).to_contain_text("It may have been deleted")
    page.click("#side-bar >> text=Runs")
    expect(page.locator(".run-row").first).to_be_visible()
    page.evaluate(
        "run => dash_clientside.set_props('editing', { data: { run, axis: null } })", run
    )  # As a click on Rename does, if it comes before the list has changed.
    expect(page.get_by_role("dialog")).to_contain_text("It may have been deleted")


def test_the_run_form_keeps_its_entries(page, toy, write):
    words = write("words.tsv", "gene\tdescription\n")
    go(page, "/runs?start=files")
    for role in "network", "annotations":
        upload(page, role, toy[role])
    page.click("text=More settings")
    page.get_by_label("Term threshold").fill("0,01")
    page.get_by_label("Name", exact=True).fill("Screen 7")
    upload(page, "descriptions", words)

    def expect_kept():
        expect(page.locator(".file-row").first).to_contain_text(toy["network"].name)
        expect(page.get_by_label("Term threshold")).to_have_value("0,01")
        expect(page.get_by_label("Name", exact=True)).to_have_value("Screen 7")

    choose_run(page, "mouse")
    choose(page, "Start from", "Mouse (shipped")
    expect(page.locator(".kept")).to_contain_text("Term threshold, Network, Annotations")
    expect_kept()
    go(page, "/nowhere")
    page.go_back()
    expect_kept()
    page.click("text=Start afresh")
    expect(page.locator(".file-row").first).to_contain_text("mouse.edges")
    expect(page.get_by_label("Term threshold")).to_have_value("0.05")


def test_a_damaged_run_is_listed_and_a_job_starts_again(page, toy):
    run = bioaxes.run(**toy, name="Old").record.id
    (runs.find(run) / "axes.parquet").write_bytes(b"PAR1 and no more")
    job = axes_tasks.start_run(Request.of(toy), "New")
    job.cancel()
    go(page, f"/runs?run={run}")
    row = page.locator(".run-row").first
    expect(row).to_contain_text("OldThe run's axes.parquet is missing or damaged")
    page.click("#job-list >> text=Start again")
    expect(page.locator("#job-list")).to_contain_text("“Old”, and is now renamed", timeout=60_000)
    expect(row).to_contain_text(re.compile("^NewAxes"))


def test_a_form_is_checked_before_it_queues(page):
    go(page, "/facets?tab=list")
    error = page.locator(".job-form > .error")
    page.click("button >> text=Find facets")
    expect(error).to_contain_text("Give “Around genes” or “Gene list”")
    page.get_by_label("Around genes").fill("NOSUCHGENE")
    expect(error).to_be_hidden()
    go(page, "/directions?tab=new&start=run")
    page.get_by_label("Remove the file: Expression").click()
    page.click(".job-form .primary")
    expect(error).to_contain_text("No expression given")
    assert not jobs.listed()


def test_a_page_that_was_clicked_while_the_server_was_away_loads(page):
    with page.context.new_page() as tab:  # Its failed requests are no faults.
        tab.goto("/nowhere")
        expect(tab.locator(".notice")).to_contain_text("No such page")
        tab.route(re.compile("_dash-update|api/"), lambda route: route.abort())
        tab.click("#side-bar >> text=Runs")
        expect(tab.locator("#header-jobs")).to_contain_text("The server does not answer")
        tab.unroute_all()
        expect(tab.locator(".run-row").first).to_be_visible()
