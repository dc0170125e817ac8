"""Helpers that the browser tests share."""

from playwright.sync_api import expect

CLIPPED_TEXTS = """() => [...document.querySelectorAll(".figure-box")].flatMap((box) => {
  const frame = box.querySelector(".main-svg").getBoundingClientRect();
  return [...box.querySelectorAll("svg text")].filter((text) => {
    const { left, right, top, bottom, width } = text.getBoundingClientRect();
    return width && (left < frame.left - 1 || right > frame.right + 1
      || top < frame.top - 1 || bottom > frame.bottom + 1);
  }).map((text) => text.textContent);
})"""


def click_mark(page, mark):
    """Plotly listens on a layer above its marks, so click where the mark is."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*centre)
    expect(page.locator(".hovertext")).to_be_visible()
    page.mouse.click(*centre)


def upload(page, role, path):
    with page.expect_file_chooser() as chooser:
        page.click(f"[data-upload={role}]")
    chooser.value.set_files(path)
