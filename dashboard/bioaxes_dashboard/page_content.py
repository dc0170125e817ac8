"""A whole page for a place."""

from typing import Any

from dash import html

from bioaxes.errors import BioaxesError
from bioaxes_dashboard.components.basics import notice
from bioaxes_dashboard.components.live import fill_fragments
from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.state import Place


def page_content(place: Place) -> tuple[Any, bool]:
    """Return a page, and whether its fragments are filled. Slow ones are fetched afterwards."""
    home = html.A("Open the human atlas", href="/", className="button")
    if place.page not in PAGES:
        advice = "Check the address, or choose a page on the left."
        return notice("No such page", advice, home), True
    page = PAGES[place.page]
    try:
        content = page.layout(place)
        if hasattr(page, "is_slow") and page.is_slow(place):
            return content, False
    except BioaxesError as error:
        return notice("This cannot be opened", str(error), home), True
    fill_fragments(content, getattr(page, "FRAGMENTS", {}), place)
    return content, True
