"""A place for a figure. figures.js measures it, and the server draws the figure to fit."""

import json
from collections.abc import Callable
from typing import Any

from dash import html

from bioaxes.figures.style import CONFIG
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.state import Place

Choice = tuple[str, dict[str, Any]]
"""An item's name, and view settings that override the URL's."""
Chooser = Callable[[Place], Choice | None]
"""Says what a slot shows, if anything. Without one, a slot shows the item of its name."""


def figure_slot(slot: str, **options: Any) -> html.Figure:
    config = CONFIG | {"displayModeBar": False, "showTips": False, "doubleClick": "reset"} | options
    about = attributes(data_slot=slot, data_config=json.dumps(config))
    # A tall figure scrolls, which a keyboard can do only in an element that takes the focus.
    box = html.Div(className="figure-box", tabIndex=0, **about)
    return html.Figure([box, html.Figcaption()], className="figure")
