"""Figures at a size for print, as SVG, PNG and PDF."""

import math
import struct
import zlib

from bioaxes.errors import SettingError
from bioaxes.export.settings import ExportSettings
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style

PIXELS_PER_INCH = 96
PIXELS_PER_MM = PIXELS_PER_INCH / 25.4
PIXELS_PER_POINT = PIXELS_PER_INCH / 72
WIDTHS = {"one-column": 88, "two-column": 180}
PAGE_HEIGHT = 240
MOST_PIXELS, LONGEST_SIDE = 100e6, 16_000
"""What every browser can draw."""

_HEADER_END = 33
"""A PNG starts with a signature and a header chunk of this many bytes."""


def print_style(settings: ExportSettings, *, tall: bool) -> Style:
    """Light, with type of 5 to 8 points as journals ask. A `tall` figure may fill the page."""
    width = settings.width or WIDTHS[settings.size]
    height = settings.height or (PAGE_HEIGHT if tall else max(0.75 * width, 105))
    font = 7 if width < 120 else 8 * max(1, width / WIDTHS["two-column"])
    on_screen = settings.format == "html"
    return Style(
        width=round(width * PIXELS_PER_MM * (1.5 if on_screen else 1)),
        height=round(height * PIXELS_PER_MM * (1.5 if on_screen else 1)),
        font=font * PIXELS_PER_POINT * (1.2 if on_screen else 1),
        smallest_font=10 if on_screen else (5 if tall else 0.8 * font) * PIXELS_PER_POINT,
        titled=settings.heading != "none",
        captioned=settings.heading == "both",
        exported=True,
        stretch=math.inf if settings.height else Style.stretch,
        vector=not on_screen,
    )


def scale(chart: Chart, settings: ExportSettings) -> float:
    """Return how much larger than on screen to draw: only a PNG needs more pixels."""
    if settings.format != "png":
        return 1
    factor = settings.dpi / PIXELS_PER_INCH
    width, height = chart.layout["width"] * factor, chart.layout["height"] * factor
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise SettingError(
            f"{width:,.0f} × {height:,.0f} pixels are too many. Lower --dpi, or use SVG or PDF.",
            field="dpi",
        )
    return factor


def image(chart: Chart, settings: ExportSettings) -> bytes:
    """Draw a figure in a Chrome without a window."""
    import kaleido
    from kaleido.errors import BrowserClosedError, BrowserFailedError, ChromeNotFoundError

    options = {"format": settings.format, "scale": scale(chart, settings)}
    options |= {side: chart.layout[side] for side in ("width", "height")}
    page = kaleido.PageGenerator(mathjax=False)  # MathJax would come from another host.
    page.header += "<style>@page { margin: 0 }</style>"  # Or a PDF loses its bottom edge.
    try:
        content: bytes = kaleido.calc_fig_sync(chart.spec, options, kopts={"page_generator": page})
    except (ChromeNotFoundError, BrowserFailedError, BrowserClosedError):
        raise SettingError(
            f"{str(settings.format).upper()} needs Chrome or Chromium, and none could be started. "
            "Install one, or run: kaleido_get_chrome. The dashboard makes SVG and PNG without it.",
            field="format",
        ) from None
    return with_resolution(content, settings.dpi) if settings.format == "png" else content


def with_resolution(png: bytes, dpi: int) -> bytes:
    """State a PNG's resolution, so that other programs place it at its size in mm."""
    per_metre = round(dpi / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_HEADER_END] + framed + png[_HEADER_END:]
