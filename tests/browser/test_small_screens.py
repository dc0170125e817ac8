"""Every page works from a width of 800 pixels up."""

import pytest

from browsing import CLIPPED_TEXTS, VIEWS, go

# Whatever scrolls sideways, and the controls and figures that are cut off or have no room.
OUT_OF_REACH = """() => [...document.querySelectorAll(".shell *")].filter((part) => {
  if (part.closest("svg, .js-plotly-plot") || !part.checkVisibility()) return false;
  const scrolls = part.scrollWidth > part.clientWidth + 2;
  if (part.matches("#page, .ag-center-cols-viewport")) return scrolls;
  if (!part.matches(".button, .switch, .figure-box, input:not([type=hidden])")) return false;
  const { right, width, height } = part.getBoundingClientRect();
  const edge = part.closest(".card")?.getBoundingClientRect().right ?? innerWidth;
  const isCramped = part.matches(".figure-box") && (width < 240 || height < 100);
  return right > Math.min(edge, innerWidth) + 1 || isCramped;
}).map((part) => `${part.className || part.id} ${part.textContent.slice(0, 30)}`)"""


@pytest.mark.parametrize("size", [(800, 1100), pytest.param((1180, 820), marks=pytest.mark.slow)])
def test_nothing_is_out_of_reach(page, size):
    usual, faults = page.viewport_size, []
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    try:
        for view in VIEWS:
            go(page, view)
            faults += [
                (view, part)
                for check in (OUT_OF_REACH, CLIPPED_TEXTS)
                for part in page.evaluate(check)
            ]
    finally:
        page.set_viewport_size(usual)
    assert not faults, "\n".join(map(str, faults))
