"""Parts of a page that follow the URL, and inputs that write to it."""

from collections.abc import Callable
from typing import Any

from dash import ALL, MATCH, Dash, Input, Output, State, html
from dash.exceptions import PreventUpdate

from bioaxes.errors import BioaxesError
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

Region = Callable[[Place], Any]
"""Gives a region's content in a view. It may return `dash.no_update`."""


def region(name: str, className: str = "") -> html.Div:
    """A part of the page that is filled again, by its page's `REGIONS`, when the URL changes."""
    return html.Div(id={"region": name}, className=className)


def bound(place: Place, name: str, default: str = "") -> dict[str, Any]:
    """Give an input the ID and value that tie it to one parameter of the URL."""
    return {"id": {"query": name, "default": default}, "value": place.query.get(name, default)}


def register(app: Dash, regions: dict[str, dict[str, Region]]) -> None:
    @app.callback(
        Output({"region": MATCH}, "children"),
        Input("moved", "data"),
        State("place", "data"),
        State({"region": MATCH}, "id"),
    )
    def fill(_: Any, view: Any, own: dict[str, str]) -> Any:
        place = Place(**view)
        if own["region"] not in regions.get(place.page, {}):
            raise PreventUpdate  # The last page is about to go.
        try:
            return regions[place.page][own["region"]](place)
        except BioaxesError as error:
            return html.P(for_form(str(error)), className="error", role="alert")

    app.clientside_callback(
        "() => { bioaxes.followInputs(dash_clientside.callback_context); }",
        Input({"query": ALL, "default": ALL}, "value"),
        Input("place", "data"),
    )
