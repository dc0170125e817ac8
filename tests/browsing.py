"""Helpers that the browser tests share."""

import re
from contextlib import contextmanager

from bioaxes.paths import PRECOMPUTED

LONG = 120_000
"""Milliseconds to wait for a job or an export."""
SHIPPED = len(list((PRECOMPUTED / "runs").iterdir()))
CLIPPED_TEXTS = """() => [...document.querySelectorAll(".figure-box")].flatMap((box) => {
  const frame = box.querySelector(".main-svg")?.getBoundingClientRect();
  return [...box.querySelectorAll("svg text")].filter((text) => {
    const { left, right, top, bottom, width } = text.getBoundingClientRect();
    return width && (left < frame.left - 1 || right > frame.right + 1
      || top < frame.top - 1 || bottom > frame.bottom + 1);
  }).map((text) => text.textContent);
})"""


def click_mark(page, mark):
    """Plotly listens on a layer above its marks, so click where the mark is."""
    for _ in range(40):  # A figure that is drawn again forgets the pointer.
        mark.scroll_into_view_if_needed()
        if not (box := mark.bounding_box()):
            continue
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(centre[0] + 1, centre[1])
        page.mouse.move(*centre)
        page.wait_for_timeout(150)
        if page.locator(".hovertext").is_visible():
            break
    page.mouse.click(*centre)


@contextmanager
def held_back(page, pattern):
    """Hold requests, and at the end have them answered, the latest first."""
    held, is_holding = [], True
    page.route(
        re.compile(pattern), lambda route: held.append(route) if is_holding else route.continue_()
    )
    yield held
    is_holding = False
    for route in reversed(held):
        with page.expect_response(lambda response, route=route: response.request == route.request):
            route.continue_()
        page.wait_for_timeout(400)


def choose(page, label, option):
    page.get_by_role("textbox", name=label, exact=True).click()
    page.get_by_role("option", name=option).click()


def choose_run(page, run):
    """Choose by ID: earlier tests may have left runs of the same name."""
    page.click("#run-picker")
    page.locator(f"[role=option][value={run}]:visible").click()


def downloaded(page, selector, folder):
    with page.expect_download(timeout=LONG) as download:
        page.click(selector)
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def upload(page, role, path):
    with page.expect_file_chooser() as chooser:
        page.click(f"[data-upload={role}]")
    chooser.value.set_files(path)
    page.wait_for_selector(".upload-status progress", state="detached")


VIEWS = [
    "/",
    "/axes?axis=76",
    "/axes?axis=76&tab=genes",
    "/discoveries",
    "/discoveries?tab=axes",
    "/evolution",
    "/interactions",
    "/evaluation",
    "/compare",
    "/gene-list?genes=PSMA1+PSMA2+PSMB1+PSMC1+SNRPA+SNRPB+SF3B1",
    "/gene?gene=TERT",
    "/term?term=GO:0008380",
    "/directions",
    "/directions?tab=new",
    "/facets",
    "/similarity",
    "/runs",
]

# Resolves, with the time taken, once nothing has been under way for a while.
_GO = """async (view) => {
  const start = performance.now();
  let last = start, asked = 0;
  const touch = () => (last = performance.now());
  const { fetch } = window;
  window.fetch = (url, options) => {
    if (!/_dash|slots|api.map/.test(url)) return fetch(url, options);
    asked += 1;
    return fetch(url, options).finally(() => ((asked -= 1), touch()));
  };
  const changes = new MutationObserver(touch);
  changes.observe(document.getElementById("page"), { childList: true, subtree: true });
  bioaxes.go(view);
  const isDrawn = () => bioaxes.isCurrent(document.querySelector(".page-root"))
    && !document.querySelector(":is(.figure-box, .cell-map):not([aria-busy=false])");
  do await new Promise(requestAnimationFrame);
  while (asked || !isDrawn() || performance.now() - last < 250);
  changes.disconnect();
  window.fetch = fetch;
  return last - start;
}"""


def go(page, view):
    """Move to a view as a link does, wait until it is drawn, and return the milliseconds."""
    if page.url == "about:blank":
        page.goto(view)
    page.wait_for_selector(".page-root")
    return page.evaluate(_GO, view)
