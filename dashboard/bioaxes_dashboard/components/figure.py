"""A place for a figure. The browser measures it, and the server draws the figure to fit."""

from collections.abc import Callable
from typing import Any

from dash import MATCH, Dash, Input, Output, State, dcc, html
from dash.exceptions import PreventUpdate

from bioaxes.errors import BioaxesError
from bioaxes.figures.catalogue import draw
from bioaxes.figures.settings import FigureChoice
from bioaxes.figures.style import CONFIG, Style
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.state import Place

Chooser = Callable[[Place], FigureChoice | None]
"""Says which figure a slot shows in a view, if any."""

UNLIMITED_HEIGHT = 16_000
_BLANK = {
    "layout": {"xaxis": {"visible": False}, "yaxis": {"visible": False}}
    | {"paper_bgcolor": "rgba(0,0,0,0)", "plot_bgcolor": "rgba(0,0,0,0)"}
}


def part(name: str, slot: Any) -> dict[str, Any]:
    return {"part": name, "slot": slot}


def figure_slot(slot: str) -> html.Figure:
    config: Any = CONFIG | {"displayModeBar": False, "showTips": False, "doubleClick": "reset"}
    graph = dcc.Graph(id=part("graph", slot), figure=_BLANK, config=config, responsive=False)
    return html.Figure(
        [
            html.Div(graph, className="figure-box", **attributes(data_slot=slot)),
            html.Figcaption(id=part("caption", slot)),
            dcc.Store(id=part("size", slot)),
        ],
        className="figure",
    )


def register(app: Dash, choosers: dict[str, Chooser]) -> None:
    @app.callback(
        Output(part("graph", MATCH), "figure"),
        Output(part("caption", MATCH), "children"),
        Input("place", "data"),
        Input(part("size", MATCH), "data"),
        State(part("size", MATCH), "id"),
        prevent_initial_call=True,
    )
    def redraw(view: Any, size: Any, own: dict[str, str]) -> tuple[dict[str, Any], str]:
        place = Place(**view)
        try:
            choice = choosers[own["slot"]](place) if size else None
            if choice is None:
                raise PreventUpdate
            tall = place.names == "all" and choice.figure == "heatmap"
            style = Style(
                width=min(max(int(size["width"]), 320), 4000),
                height=UNLIMITED_HEIGHT if tall else min(max(int(size["height"]), 240), 4000),
                theme=place.theme,
                titled=False,
            )
            chart = draw(place.atlas, choice, style)
        except BioaxesError:
            raise PreventUpdate from None  # The page around the figure explains the error.
        return chart.spec, chart.caption

    app.clientside_callback(
        "click => { bioaxes.openClickedAxis(click); }",
        Input(part("graph", MATCH), "clickData"),
        prevent_initial_call=True,
    )
