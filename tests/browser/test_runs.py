"""The jobs and saved runs, which all lenses share."""

from playwright.sync_api import expect

import bioaxes
from bioaxes.store import jobs, tasks
from browsing import LONG, SHIPPED, choose_run, downloaded, go, held_back, upload
from support import dashboard, wait_until


def test_a_commands_run_appears_and_is_renamed_sent_deleted_and_imported(page, toy, tmp_path):
    go(page, "/runs")
    expect(page.locator(".run-row")).to_have_count(SHIPPED)
    bioaxes.run(**toy)
    row = page.locator(".run-row").first
    expect(row).to_contain_text("Zebrafish")
    row.get_by_text("Rename").click()
    page.fill("#edit-name", "Screen 7")
    page.press("#edit-name", "Enter")
    expect(row).to_contain_text("Screen 7")
    archive = downloaded(page, ".run-row >> text=Download", tmp_path)

    row.get_by_text("Delete").click()
    expect(page.locator("#delete-question")).to_contain_text("Screen 7")
    expect(page.locator(".run-row")).to_have_count(SHIPPED + 1)
    page.click("#delete-confirm")
    expect(page.locator(".run-row")).to_have_count(SHIPPED)
    upload(page, "import", toy["network"])
    expect(page.locator(".card:has([data-upload=import]) .upload-status")).to_contain_text(
        "network.txt"
    )
    upload(page, "import", archive)
    expect(page.locator("h1")).to_have_text("Screen 7")


def test_a_job_that_ends_between_two_looks_is_still_shown(page):
    go(page, "/directions?tab=new")
    with held_back(page, "api/jobs") as held:
        wait_until(lambda: page.wait_for_timeout(20) or held, 15)
        job = tasks.start(dict, "Quick", "directions", run="pbmc")
        wait_until(lambda: job.state().status == "done")
    expect(page.locator(".job-form .job")).to_contain_text("QuickFinishedOpen")


def test_a_job_outlives_a_killed_server(browser, home):
    with browser.new_context() as context:
        page = context.new_page()
        with dashboard(home, stop_jobs=False) as url:
            page.goto(f"{url}/runs?start=run:mouse")
            page.click("text=More settings")
            page.get_by_label("Term threshold").fill("0.02")
            expect(page.locator("#outlook")).to_contain_text("embedding is reused")
            page.click("text=Start the run")
            wait_until(lambda: any(job.task.function.endswith(":_run") for job in jobs.listed()))
        expect(page.locator("#header-jobs")).to_contain_text("The server does not answer")
        with dashboard(home) as url:
            page.goto(f"{url}/runs")
            expect(page.locator("#job-list")).to_contain_text("Finished", timeout=LONG)
            expect(page.locator(".run-row").first).to_contain_text("threshold 0.02")


def test_another_species_leads_to_the_orthologue(page):
    go(page, "/gene?gene=672")
    choose_run(page, "mouse")
    expect(page.locator("h1")).to_have_text("Brca1")
    expect(page.locator(".page-head")).to_contain_text("orthologue of BRCA1")
    go(page, "/gene?gene=ZNF91")
    choose_run(page, "mouse")
    expect(page.locator(".notice")).to_contain_text("No known orthologue of ZNF91")
