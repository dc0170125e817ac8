"""Parts of a page that follow the URL, and inputs that write to it."""

import uuid
from collections.abc import Callable
from typing import Any

from dash import ALL, MATCH, Dash, Input, Output, State, html
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from bioaxes.errors import BioaxesError
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

Fragment = Callable[[Place], Any]
"""Gives a fragment's content in a view."""


def fragment(name: str, className: str = "", *, hidden: bool = False) -> html.Div:
    """A part of the page that is filled again, by its page's `FRAGMENTS`, when the URL changes."""
    # The ID is unique, so that a late answer for an earlier page cannot land in it.
    return html.Div(
        id={"fragment": name, "visit": uuid.uuid4().hex}, className=className, hidden=hidden
    )


def bound(place: Place, name: str, default: str = "") -> dict[str, Any]:
    """Give an input the ID and value that tie it to one parameter of the URL."""
    return {"id": {"query": name, "default": default}, "value": place.query.get(name, default)}


def kept(place: Place) -> dict[str, Any]:
    """Have an input keep its value when its page is built again, until the user leaves it."""
    return {"persistence": f"visit {place.visit}", "persistence_type": "memory"}


def fill_fragments(content: Any, fragments: dict[str, Fragment], place: Place) -> None:
    """Fill a new page's fragments, which saves the browser a request for each."""
    if isinstance(content, list | tuple):
        for part in content:
            fill_fragments(part, fragments, place)
    elif isinstance(content, Component):
        own: Any = getattr(content, "id", None)
        if isinstance(own, dict) and "fragment" in own:
            content.children = _content(fragments[own["fragment"]], place)
        else:
            fill_fragments(getattr(content, "children", None), fragments, place)


def _content(fragment: Fragment, place: Place) -> Any:
    try:
        return fragment(place)
    except BioaxesError as error:
        return html.P(for_form(str(error), place.page), className="error", role="alert")


def spread(app: Dash, store: str | dict[str, str], *outputs: Output) -> None:
    """Hand a store's list of values to outputs with `ALL` in their IDs.

    If a server callback wrote to such outputs itself, a slow old answer could replace a newer one:
    Dash discards outdated answers only for other callbacks (`pruneCallbacks` in its renderer).
    """
    call = "values => values ?? dash_clientside.no_update"
    app.clientside_callback(call, list(outputs), Input(store, "data"))


def register(app: Dash, fragments: dict[str, dict[str, Fragment]]) -> None:
    @app.callback(
        Output({"fragment": MATCH, "visit": MATCH}, "children"),
        Input("moved", "data"),
        State("place", "data"),
        State({"fragment": MATCH, "visit": MATCH}, "id"),
        prevent_initial_call=True,
    )
    def fill(_: Any, view: Any, own: dict[str, str]) -> Any:
        place = Place(**view)
        if own["fragment"] not in fragments.get(place.page, {}):
            raise PreventUpdate  # It belongs to the page that the user is leaving.
        return _content(fragments[place.page][own["fragment"]], place)

    app.clientside_callback(
        "() => { bioaxes.followInputs(dash_clientside.callback_context); }",
        Input({"query": ALL, "default": ALL}, "value"),
        Input("moved", "data"),
    )
