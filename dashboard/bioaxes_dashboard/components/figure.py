"""A place for a figure. The browser measures it, and the server draws the figure to fit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
from dash import MATCH, Dash, Input, Output, State, dcc, html
from dash.exceptions import PreventUpdate

from bioaxes.errors import BioaxesError
from bioaxes.export.items import find_item
from bioaxes.export.saving import Export
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import CONFIG, Style
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

Choice = tuple[str, dict[str, Any]]
"""An item, and the parts of its view that are not as the URL has them."""
Chooser = Callable[[Place], Choice | None]
"""Says what a slot shows, if anything. Without one, a slot shows the item of its name."""

UNLIMITED_HEIGHT = 16_000
_BLANK = {
    "layout": {"xaxis": {"visible": False}, "yaxis": {"visible": False}}
    | {"paper_bgcolor": "rgba(0,0,0,0)", "plot_bgcolor": "rgba(0,0,0,0)"}
}


def part(name: str, slot: Any) -> dict[str, Any]:
    return {"part": name, "slot": slot}


def figure_slot(slot: str, **options: Any) -> html.Figure:
    config: Any = CONFIG | {"displayModeBar": False, "showTips": False, "doubleClick": "reset"}
    config |= options
    graph = dcc.Graph(id=part("graph", slot), figure=_BLANK, config=config, responsive=False)
    return html.Figure(
        [
            html.Div(graph, className="figure-box", **attributes(data_slot=slot)),
            html.Figcaption(id=part("caption", slot)),
            dcc.Store(id=part("size", slot)),
        ],
        className="figure",
    )


def register(app: Dash, choosers: dict[str, dict[str, Chooser]]) -> None:
    @app.callback(
        Output(part("graph", MATCH), "figure"),
        Output(part("caption", MATCH), "children"),
        Input("moved", "data"),
        Input(part("size", MATCH), "data"),
        State("place", "data"),
        State(part("size", MATCH), "id"),
        prevent_initial_call=True,
    )
    def redraw(_: Any, size: Any, view: Any, own: dict[str, str]) -> tuple[dict[str, Any], str]:
        place, slot = Place(**view), own["slot"]
        if not size or size["page"] != place.page:
            raise PreventUpdate
        style = Style(
            width=min(max(int(size["width"]), 240), 4000),
            height=min(max(int(size["height"]), 160), 4000),
            theme=place.theme,
            titled=False,
        )
        try:
            choice = choosers.get(place.page, {}).get(slot, lambda _: (slot, {}))(place)
            if choice is None:
                raise PreventUpdate
            item, changes = choice
            if place.names == "all" and find_item(place.lens, item).tall:
                style = replace(style, height=UNLIMITED_HEIGHT)
            chart = Export(place.shown, item, place.query | changes).chart(style)
        except BioaxesError as error:
            chart = Chart("", "", pd.DataFrame(), style).say(for_form(str(error)))
        return chart.spec, chart.caption

    app.clientside_callback(
        "click => { bioaxes.followClick(click); }",
        Input(part("graph", MATCH), "clickData"),
        prevent_initial_call=True,
    )
