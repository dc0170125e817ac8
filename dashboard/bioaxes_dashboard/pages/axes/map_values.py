"""The dialog in which the user gives their own values to colour the map."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, dcc, html, no_update

from bioaxes.axes.map_view.values import own_values
from bioaxes.errors import BioaxesError
from bioaxes.record import InputRecord
from bioaxes.store.gene_lists import reference
from bioaxes_dashboard.components.basics import attributes, dialog
from bioaxes_dashboard.components.file_row import file_row, name_files, uploaded
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

_SCOPE = {"form": "map-values"}


def values_button(text: str) -> html.Button:
    sends = attributes(data_store="values-asked", data_value=json.dumps({}))
    return html.Button(text, className="button small", **sends)


def values_dialog() -> list[Any]:
    form = [
        dmc.Textarea(
            id="values-text",
            label="Genes and values",
            description="A gene and a number on each line, or a table with its header.",
            placeholder="TP53  -1.2\nMDM2  2.4",
            inputProps={"rows": 7},
            **attributes(data_autofocus="true"),
        ),
        file_row("values", "File", "A table of results, or a ranking", **_SCOPE),
        dmc.TextInput(
            id="values-column", label="Column", placeholder="By default, what would rank it"
        ),
        html.P(id="values-error", className="error", role="alert"),
        html.Button("Colour the map", id="values-use", className="button primary"),
    ]
    stores = (dcc.Store(id=name) for name in ("values-asked", "values-query"))
    return [dialog("values-dialog", *form, title="Your own values"), *stores]


def register(app: Dash) -> None:
    files = _SCOPE | {"upload": ALL}
    name_files(app, **_SCOPE)
    app.clientside_callback(
        "files => files.some(Boolean)", Output("values-text", "disabled"), Input(files, "data")
    )
    app.clientside_callback(
        """(asked, query) => {
            const isGiven = dash_clientside.callback_context.triggered_id === "values-query";
            if (isGiven) bioaxes.setQuery(query);
            return Boolean(asked) && !isGiven;
        }""",
        Output("values-dialog", "opened"),
        Input("values-asked", "data"),
        Input("values-query", "data"),
        prevent_initial_call=True,
    )

    @app.callback(
        Output("values-query", "data"),
        Output("values-error", "children"),
        Input("values-use", "n_clicks"),
        State("values-text", "value"),
        State(files, "data"),
        State("values-column", "value"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def use(clicks: int, text: str, chosen: list[Any], column: str, view: Any) -> tuple[Any, Any]:
        text, column = (text or "").strip(), (column or "").strip()
        if not text and not any(chosen):
            return no_update, "Paste some genes with their values first, or choose a file."
        try:
            if chosen[0]:
                uploaded(chosen[0], "values")
            source = reference(InputRecord(**chosen[0]) if chosen[0] else f"{text}\n")
            own_values(Place(**view).atlas, source, column, "")
        except BioaxesError as error:
            return no_update, for_form(str(error), "axes")
        return {"colour": "values", "values": source, "column": column}, None
