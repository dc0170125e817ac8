"""The one Export menu of every figure and table. export.js draws its preview and saves files."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, html

from bioaxes.export.items import find_item
from bioaxes.export.settings import ExportSettings
from bioaxes.lenses import LensName
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.fields import field_input, labelled

_FORMATS = {
    "svg": ("SVG", "Editable text and cells"),
    "png": ("PNG", "At the chosen resolution"),
    "pdf": ("PDF", "Needs Chrome where bioaxes runs"),
    "html": ("HTML", "Interactive, works offline"),
    "tsv": ("TSV", "The table, as text"),
    "xlsx": ("Excel", "The table, as a workbook"),
    "gmt": ("GMT", "Gene sets"),
    "graphml": ("GraphML", "The whole graph, for Cytoscape"),
    "npz": ("NumPy", "Names and vectors"),
    "obo": ("OBO", "As an ontology"),
}


def export_button(
    item: str, lens: LensName = "axes", of: str = "", usual: Any = None, **view: Any
) -> html.Button:
    """Export an item as the URL shows it, but for the changes in `view`.

    `of` names a run other than the page's. `usual` has defaults for what the URL leaves out.
    """
    formats = find_item(lens, item).formats
    wanted = json.dumps({"item": item, "formats": formats, "run": of, "usual": usual, "view": view})
    return html.Button("Export", className="button small", **attributes(data_export=wanted))


def export_dialog() -> Any:
    def field(name: str, **changes: Any) -> Any:
        model = ExportSettings.model_fields[name]
        return field_input({"export": name}, model, model.default, description=None, **changes)

    sizes = {"two-column": "Two columns, 180 mm", "one-column": "One column, 88 mm"}
    headings = {"both": "Title and caption", "title": "Title only", "none": "None"}
    rows = [html.Legend("Rows of a TSV or Excel file"), html.Div()]
    settings = [
        field("size", data=[{"value": size, "label": label} for size, label in sizes.items()]),
        field("dpi", label="PNG dots per inch"),
        field("width", label="Other width (mm)"),
        field("height", label="Most height (mm)"),
        field("heading", **labelled(headings)),
    ]
    buttons = [
        html.Button(
            [html.B(name), html.Small(use)], className="button", **attributes(data_format=key)
        )
        for key, (name, use) in _FORMATS.items()
    ]
    side = [
        html.Div(settings, className="export-settings"),
        html.Fieldset(rows, id="export-rows"),
        html.Div(buttons, className="export-formats"),
        html.P(id="export-status", role="status"),
    ]
    body = html.Div([html.Div(id="export-preview"), html.Div(side)], id="export-body")
    return dmc.Modal(
        body,
        id="export-dialog",
        title="Export",
        size="auto",
        closeButtonProps=attributes(aria_label="Close"),
    )


def register(app: Dash) -> None:
    app.clientside_callback(
        "() => { bioaxes.setExportOptions(dash_clientside.callback_context.inputs_list[0]); }",
        Input({"export": ALL}, "value"),
    )
